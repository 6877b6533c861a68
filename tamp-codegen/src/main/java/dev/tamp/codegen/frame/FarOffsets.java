package dev.tamp.codegen.frame;

import dev.tamp.codegen.machine.FrameCode;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Memory;
import java.util.List;

/** Frame code for a target with short offsets: what an instruction cannot hold is first added in a scratch register. */
public interface FarOffsets extends FrameCode {
    /** The part of an offset that the instruction can hold, which is all of it if possible. */
    long nearPart(MachineInstruction instruction, long offset);

    /** A register that is never allocated, or the instruction's own result. */
    int scratchFor(MachineInstruction instruction);

    /** Appends what gives {@code destination} the sum of {@code base} and any constant. It keeps the flags. */
    void addConstant(int destination, int base, long amount, List<MachineInstruction> code);

    @Override
    default void reach(MachineInstruction instruction, List<MachineInstruction> code) {
        long offset = instruction.address().offset();
        long near = nearPart(instruction, offset);
        if (near != offset) {
            int scratch = scratchFor(instruction);
            addConstant(scratch, instruction.base(), offset - near, code);
            instruction.at(new Memory(
                    scratch, instruction.index(), instruction.address().withOffset(near)));
        }
        code.add(instruction);
    }
}
