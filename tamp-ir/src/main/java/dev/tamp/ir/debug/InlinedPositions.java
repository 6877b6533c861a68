package dev.tamp.ir.debug;

import dev.tamp.ir.SourcePosition;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Moves the positions of a callee's instructions into the scope of one call, so that backtraces still show it. */
public final class InlinedPositions {
    private final @Nullable SourcePosition call;
    private final IdentityHashMap<DebugScope, DebugScope> copies = new IdentityHashMap<>(2);

    public InlinedPositions(@Nullable SourcePosition call) {
        this.call = call;
    }

    public @Nullable SourcePosition of(@Nullable SourcePosition position) {
        if (position == null || !(position.scope() instanceof DebugScope scope)) {
            return position;
        }
        return call != null && call.scope() instanceof DebugScope caller
                ? position.in(copy(scope, call, caller))
                : call;
    }

    /** Blocks are left out, since the copies of their variables are not described. */
    private DebugScope copy(DebugScope scope, SourcePosition site, DebugScope caller) {
        DebugScope copy = copies.get(scope);
        if (copy == null) {
            DebugScope outer = scope.parent() instanceof DebugScope parent ? copy(parent, site, caller) : caller;
            copy = switch (scope) {
                case DebugScope.Routine routine -> new DebugScope.Inlined(outer, routine, site);
                case DebugScope.Inlined inner -> new DebugScope.Inlined(outer, inner.routine(), inner.call());
                case DebugScope.Block _ -> outer;
            };
            copies.put(scope, copy);
        }
        return copy;
    }
}
