package dev.tamp.codegen.machine;

import dev.tamp.ir.Slot;
import org.jspecify.annotations.Nullable;

/** A piece of a function's stack frame. Slots are compared by identity, and different ones do not overlap. */
public final class FrameSlot {
    /** What a slot is for. */
    public enum Kind {
        /** A variable, whose address may be held elsewhere. */
        LOCAL,
        /** Holds the stack protector's guard, above all locals. */
        GUARD,
        /** Holds registers' values. Only instructions that name it reach it. */
        SPILL,
        INCOMING_ARGUMENTS,
        OUTGOING_ARGUMENTS,
        /** Starts above the outgoing arguments, where the memory of the latest stack allocation lies. */
        ALLOCATED
    }

    private final int id;
    private final Kind kind;
    private final int alignment;
    private long size;
    private @Nullable Slot origin;
    private @Nullable Long offsetFromTop;

    FrameSlot(int id, Kind kind, long size, int alignment) {
        this.id = id;
        this.kind = kind;
        this.size = size;
        this.alignment = alignment;
    }

    /** Its index in {@link MachineFunction#slots}. */
    public int id() {
        return id;
    }

    public Kind kind() {
        return kind;
    }

    /** Its bytes; for the incoming arguments, those that the function itself adds below them. */
    public long size() {
        return size;
    }

    public void growTo(long bytes) {
        size = Math.max(size, bytes);
    }

    public int alignment() {
        return alignment;
    }

    /** Whether it lies among the locals, where the frame finds a place for it. */
    public boolean holdsValues() {
        return kind == Kind.LOCAL || kind == Kind.GUARD || kind == Kind.SPILL;
    }

    /** The IR's slot that it stands for, if any. */
    public @Nullable Slot origin() {
        return origin;
    }

    public FrameSlot origin(Slot slot) {
        origin = slot;
        return this;
    }

    /** Null until the frame is laid out, and for good if no instruction names it. */
    public @Nullable Long offsetFromTop() {
        return offsetFromTop;
    }

    public void placeAt(long offset) {
        offsetFromTop = offset;
    }
}
