package dev.tamp.codegen.machine;

/** Upper bounds on the bytes that code takes up, from which the distances of branches follow. */
public interface CodeSizes {
    /** The longest instruction of a RISC machine. */
    int INSTRUCTION = 4;

    default long of(MachineInstruction instruction) {
        return (long) INSTRUCTION * instruction.form().template().statementCount();
    }

    /** What aligning the head of a loop may add. */
    default int loopPadding() {
        return 0;
    }

    /** What the table takes up in the code after {@code jump}; nothing if it lies with the data. */
    default long ofTable(MachineInstruction jump, JumpTable table) {
        return 0;
    }
}
