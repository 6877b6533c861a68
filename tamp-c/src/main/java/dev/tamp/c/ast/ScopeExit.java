package dev.tamp.c.ast;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that matters when control leaves or enters a stretch of a function: a cleanup, a variable-length array or
 * a statement expression. Those in force at a point form a chain, innermost first.
 */
public final class ScopeExit {
    private final @Nullable ScopeExit outer;
    private final @Nullable Expr action;
    private final @Nullable String barrier;
    private final int depth;

    /** {@code action} runs on the way out. If there is a {@code barrier}, it names what no jump may enter. */
    public ScopeExit(@Nullable ScopeExit outer, @Nullable Expr action, @Nullable String barrier) {
        this.outer = outer;
        this.action = action;
        this.barrier = barrier;
        this.depth = outer == null ? 0 : outer.depth + 1;
    }

    public @Nullable Expr action() {
        return action;
    }

    public @Nullable String barrier() {
        return barrier;
    }

    /** The links of the chain {@code from} that are not in the chain {@code to}, innermost first. */
    public static List<ScopeExit> between(@Nullable ScopeExit from, @Nullable ScopeExit to) {
        List<ScopeExit> left = new ArrayList<>();
        ScopeExit source = from;
        ScopeExit target = to;
        while (source != null && source != target) {
            if (target != null && target.depth > source.depth) {
                target = target.outer;
            } else {
                left.add(source);
                source = source.outer;
            }
        }
        return left;
    }
}
