package dev.tamp.opt.manager;

/** What the manager must know about the things that passes transform: modules, functions or machine functions. */
public interface UnitKind<U> {
    Class<U> type();

    /** The name of the module or function. */
    String name(U unit);

    String print(U unit);

    /** Throws if the unit breaks an invariant. It changes nothing. */
    void verify(U unit);

    /**
     * Restores the form that all passes may assume. It runs before a pipeline, and after each pass that changed the
     * unit and preserves no analysis.
     */
    default void normalize(U unit) {}
}
