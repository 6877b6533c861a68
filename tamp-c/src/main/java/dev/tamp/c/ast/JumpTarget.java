package dev.tamp.c.ast;

import org.jspecify.annotations.Nullable;

/** A point in a function that control can be sent to. */
public final class JumpTarget {
    private final int id;
    private final FunctionSymbol function;
    private @Nullable ScopeExit scope;
    private boolean placed;

    public JumpTarget(int id, FunctionSymbol function) {
        this.id = id;
        this.function = function;
    }

    /** Dense within the function. */
    public int id() {
        return id;
    }

    public FunctionSymbol function() {
        return function;
    }

    public boolean isPlaced() {
        return placed;
    }

    /** Puts the target inside the scopes that {@code innermost} leads out of. */
    public void place(@Nullable ScopeExit innermost) {
        scope = innermost;
        placed = true;
    }

    public @Nullable ScopeExit scope() {
        return scope;
    }
}
