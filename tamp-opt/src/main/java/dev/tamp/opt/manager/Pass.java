package dev.tamp.opt.manager;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The declaration of a transformation of units of type {@code U}.
 *
 * @param obligation the condition under which it is sound
 * @param isMandatory whether right code needs it, so that nothing switches it off
 * @param required the analyses that it may read
 * @param preserved the analyses that outlive its changes; it invalidates all others
 */
public record Pass<U>(
        String name,
        String summary,
        String obligation,
        boolean isMandatory,
        Applicability applicability,
        List<Analysis<?, ?>> required,
        List<Analysis<?, ?>> preserved,
        List<Ordering> orderings,
        List<Variant> variants,
        Transform<U> transform)
        implements Step<U> {

    /** The work of a pass. It keeps no state between calls, and many threads call it at once. */
    @FunctionalInterface
    public interface Transform<U> {
        /** Transforms the unit, and says whether it changed anything. */
        boolean run(U unit, PassContext context);
    }

    /** The name of a pass that must come before this one, and why. */
    public record Ordering(String earlier, String reason) {}

    /** Starts declaring an optimization, which by default applies from -O1. */
    public static Declaration optimization(String name, String summary) {
        return new Declaration(name, summary, false, Applicability.FROM_O1);
    }

    /** Starts declaring a pass that right code needs, which by default applies everywhere. */
    public static Declaration mandatory(String name, String summary) {
        return new Declaration(name, summary, true, Applicability.ALWAYS);
    }

    @Override
    public String toString() {
        return name;
    }

    /** A pass in the making. */
    public static final class Declaration {
        private final String name;
        private final String summary;
        private final boolean isMandatory;
        private final List<Analysis<?, ?>> required = new ArrayList<>();
        private final List<Analysis<?, ?>> preserved = new ArrayList<>();
        private final List<Ordering> orderings = new ArrayList<>();
        private final List<Variant> variants = new ArrayList<>();
        private Applicability applicability;
        private String obligation = "";

        private Declaration(String name, String summary, boolean isMandatory, Applicability applicability) {
            this.name = name;
            this.summary = summary;
            this.isMandatory = isMandatory;
            this.applicability = applicability;
        }

        public Declaration obligation(String condition) {
            obligation = condition;
            return this;
        }

        public Declaration applies(Applicability where) {
            applicability = where;
            return this;
        }

        public Declaration requires(Analysis<?, ?>... analyses) {
            Collections.addAll(required, analyses);
            return this;
        }

        public Declaration preserves(List<Analysis<?, ?>> analyses) {
            preserved.addAll(analyses);
            return this;
        }

        public Declaration follows(String earlier, String reason) {
            orderings.add(new Ordering(earlier, reason));
            return this;
        }

        public Declaration variant(Variant variant) {
            variants.add(variant);
            return this;
        }

        /** Ends the declaration. */
        public <U> Pass<U> runs(Transform<U> transform) {
            if (obligation.isBlank()) {
                throw new IllegalArgumentException("the pass " + name + " states no obligation");
            }
            return new Pass<>(
                    name,
                    summary,
                    obligation,
                    isMandatory,
                    applicability,
                    List.copyOf(required),
                    List.copyOf(preserved),
                    List.copyOf(orderings),
                    List.copyOf(variants),
                    transform);
        }
    }
}
