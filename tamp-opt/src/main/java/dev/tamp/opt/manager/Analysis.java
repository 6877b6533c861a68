package dev.tamp.opt.manager;

import java.util.List;
import java.util.function.BiFunction;

/**
 * The declaration of facts of type {@code R} about a unit of type {@code U}. The manager computes them when they are
 * first read and keeps them until a pass invalidates them. Declarations are compared by identity.
 *
 * <p>A pass over functions may read an analysis of the whole module. That one is computed before the functions are
 * handed out, and stays as it is until all are done.
 */
public final class Analysis<U, R> {
    private final String name;
    private final Class<U> unitType;
    private final BiFunction<U, Facts, R> computation;
    private final List<Analysis<?, ?>> required;

    /** The computation may read the {@code required} analyses. */
    public Analysis(String name, Class<U> unitType, BiFunction<U, Facts, R> computation, Analysis<?, ?>... required) {
        this.name = name;
        this.unitType = unitType;
        this.computation = computation;
        this.required = List.of(required);
    }

    public String name() {
        return name;
    }

    Class<U> unitType() {
        return unitType;
    }

    List<Analysis<?, ?>> required() {
        return required;
    }

    R compute(Object unit, Facts facts) {
        return computation.apply(unitType.cast(unit), facts);
    }

    @Override
    public String toString() {
        return name;
    }
}
