package dev.tamp.codegen.machine;

import org.jspecify.annotations.Nullable;

/**
 * A target's loads and stores that do the work of two instructions. Such an instruction is not a {@link Trait#LOAD} or
 * {@link Trait#STORE}; it reads or writes memory, and its {@linkplain MachineInstruction#accessSize access size} covers
 * all of it. Registers may be virtual.
 */
public interface AccessForms {
    /**
     * One instruction for two plain loads or two plain stores of one size, {@code high} starting where {@code low} ends;
     * null if there is none. Two loads write different registers.
     */
    @Nullable
    MachineInstruction pair(MachineInstruction low, MachineInstruction high);

    /** The constant that the instruction adds to a whole register in place, doing nothing else; otherwise zero. */
    long step(MachineInstruction instruction);

    /**
     * The access, also adding {@code step} to its base, which is none of its other operands; null if there is none.
     *
     * @param stepsFirst whether it touches the memory at the new base, and not at the old one
     */
    @Nullable
    MachineInstruction withWriteBack(MachineInstruction access, long step, boolean stepsFirst);
}
