package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.ir.Opcode;
import java.util.Arrays;
import java.util.List;

/**
 * The flexible last operand of a data-processing instruction: a register, a constant or a shifted register.
 *
 * @param register {@link Register#NONE} for a constant
 * @param immediate the constant, or else the shift as {@link #shiftOf} and {@link #amountOf} read it, or else zero
 */
record LastOperand(int register, long immediate) {
    private static final List<Opcode> SHIFTS = List.of(Opcode.SHL, Opcode.LSHR, Opcode.ASHR, Opcode.ROTR);

    static LastOperand of(int register) {
        return new LastOperand(register, 0);
    }

    static LastOperand constant(int value) {
        return new LastOperand(Register.NONE, Integer.toUnsignedLong(value));
    }

    static LastOperand shifted(int register, Opcode shift, int amount) {
        return new LastOperand(register, (long) SHIFTS.indexOf(shift) * Integer.SIZE + amount);
    }

    static Opcode shiftOf(MachineInstruction instruction) {
        return SHIFTS.get((int) instruction.immediate() / Integer.SIZE);
    }

    static long amountOf(MachineInstruction instruction) {
        return instruction.immediate() % Integer.SIZE;
    }

    /** The instruction of that family, not yet emitted, with this operand after the others. */
    MachineInstruction in(ThumbForms.Family family, int... others) {
        if (register == Register.NONE) {
            return new MachineInstruction(family.immediate(), WORD, others).immediate(immediate);
        }
        int[] operands = Arrays.copyOf(others, others.length + 1);
        operands[others.length] = register;
        return new MachineInstruction(immediate == 0 ? family.register() : family.shifted(), WORD, operands)
                .immediate(immediate);
    }
}
