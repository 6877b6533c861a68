package dev.tamp.ir.debug;

import dev.tamp.ir.Global;
import dev.tamp.ir.Slot;
import dev.tamp.ir.SourcePosition;
import org.jspecify.annotations.Nullable;

/** A variable of the source. It shows as optimized out if it has no storage, or if a pass has removed that. */
public record DebugVariable(
        String name,
        DebugType type,
        SourcePosition position,
        @Nullable Storage storage) {
    /** Where a variable's bytes are. */
    public sealed interface Storage {}

    public record InSlot(Slot slot) implements Storage {}

    /** The slot holds the variable's address. */
    public record BehindSlot(Slot slot) implements Storage {}

    public record InGlobal(Global global) implements Storage {}
}
