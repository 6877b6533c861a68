package dev.tamp.opt.manager;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Steps that run in order on one unit.
 *
 * @param isFollowUp whether the later steps only tidy up after the first, and are skipped if that changes nothing
 */
public record Pipeline<U>(UnitKind<U> kind, Applicability applicability, boolean isFollowUp, List<Step<U>> steps)
        implements Step<U> {
    public Pipeline {
        steps = List.copyOf(steps);
    }

    @SafeVarargs
    public static <U> Pipeline<U> of(UnitKind<U> kind, Step<U>... steps) {
        List<Step<U>> list = new ArrayList<>();
        for (Step<U> step : steps) {
            list.add(step);
        }
        return new Pipeline<>(kind, Applicability.ALWAYS, false, list);
    }

    /** The same steps, left out wherever {@code where} does not hold. */
    public Pipeline<U> only(Applicability where) {
        return new Pipeline<>(kind, where, isFollowUp, steps);
    }

    /** This pipeline, and then {@code next} if this one changed anything. */
    public Pipeline<U> ifChanged(Pipeline<U> next) {
        return new Pipeline<>(kind, Applicability.ALWAYS, true, List.of(this, next));
    }

    /** Its passes in order, with repetitions. */
    public List<Pass<U>> passes() {
        return passes(_ -> true);
    }

    /** Likewise, but without the steps that {@code wanted} refuses. */
    List<Pass<U>> passes(Predicate<Step<U>> wanted) {
        List<Pass<U>> passes = new ArrayList<>();
        collect(this, wanted, passes);
        return passes;
    }

    private static <U> void collect(Step<U> step, Predicate<Step<U>> wanted, List<Pass<U>> passes) {
        if (wanted.test(step)) {
            switch (step) {
                case Pass<U> pass -> passes.add(pass);
                case Pipeline<U> nested -> nested.steps.forEach(inner -> collect(inner, wanted, passes));
            }
        }
    }
}
