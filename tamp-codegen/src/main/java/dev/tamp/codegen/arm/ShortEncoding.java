package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.LR;
import static dev.tamp.codegen.arm.ArmRegisters.R7;
import static dev.tamp.codegen.arm.ArmRegisters.SP;
import static dev.tamp.codegen.arm.ArmRegisters.WORD;
import static dev.tamp.codegen.arm.ArmRegisters.isLow;

import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;

/** When an instruction has a 16-bit encoding, which the assembler then picks. */
enum ShortEncoding {
    NEVER,
    ALWAYS,
    /** All its registers are low. */
    LOW,
    /** And the immediate is a byte. */
    LOW_WITH_BYTE,
    LOW_WITH_ZERO,
    /** And the result replaces the first input. */
    LOW_IN_PLACE,
    /** And the result replaces either input. */
    LOW_COMMUTATIVE,
    ADD_REGISTER,
    ADD_IMMEDIATE,
    SUBTRACT_IMMEDIATE,
    ACCESS,
    /** A load that extends the sign, which is short only with an index. */
    INDEXED_ACCESS,
    PUSH,
    POP;

    private static final int LOW_REGISTERS = 0xff;
    private static final int LARGEST_TINY_ADDEND = 7;
    private static final int STACK_STEPS = 128;
    private static final int STACK_OFFSETS = 256;
    private static final int OFFSETS = 32;

    /** Whether it is short whatever the flags need: as it is, or as a form that has no flag-setting twin. */
    boolean holdsKeepingFlags(MachineInstruction instruction) {
        long immediate = instruction.immediate();
        return switch (this) {
            case ALWAYS -> true;
            case ADD_REGISTER -> replacesEitherInput(instruction);
            case ADD_IMMEDIATE, SUBTRACT_IMMEDIATE ->
                instruction.register(1) == SP
                        && (instruction.register(0) == SP
                                ? isScaled(immediate, WORD, STACK_STEPS)
                                : this == ADD_IMMEDIATE
                                        && isLow(instruction.register(0))
                                        && isScaled(immediate, WORD, STACK_OFFSETS));
            default -> false;
        };
    }

    /** Whether it is short, given that it sets the flags, stands in an IT block or has no flag-setting twin. */
    boolean holds(MachineInstruction instruction) {
        long immediate = instruction.immediate();
        return switch (this) {
            case NEVER -> false;
            case ALWAYS -> true;
            case PUSH -> (immediate & ~(LOW_REGISTERS | Register.bit(LR))) == 0;
            case POP -> (immediate & ~(LOW_REGISTERS | Register.bit(ArmRegisters.PC))) == 0;
            case ACCESS, INDEXED_ACCESS -> isShortAccess(instruction);
            case LOW, ADD_REGISTER -> areAllLow(instruction);
            case LOW_WITH_BYTE -> areAllLow(instruction) && isScaled(immediate, 1, Immediates.LARGEST_BYTE + 1);
            case LOW_WITH_ZERO -> areAllLow(instruction) && immediate == 0;
            case LOW_IN_PLACE -> areAllLow(instruction) && instruction.register(0) == instruction.register(1);
            case LOW_COMMUTATIVE -> areAllLow(instruction) && replacesEitherInput(instruction);
            case ADD_IMMEDIATE, SUBTRACT_IMMEDIATE -> {
                boolean isInPlace = instruction.register(0) == instruction.register(1);
                yield areAllLow(instruction)
                        && isScaled(immediate, 1, (isInPlace ? Immediates.LARGEST_BYTE : LARGEST_TINY_ADDEND) + 1);
            }
        };
    }

    private boolean isShortAccess(MachineInstruction access) {
        if (access.index() != Register.NONE) {
            return areAllLow(access) && access.address().shift() == 0;
        }
        long offset = access.address().offset();
        if (access.base() == SP) {
            return access.accessSize() == WORD && isLow(access.register(0)) && isScaled(offset, WORD, STACK_OFFSETS);
        }
        return this == ACCESS && areAllLow(access) && isScaled(offset, access.accessSize(), OFFSETS);
    }

    private static boolean isScaled(long value, int unit, int count) {
        return value >= 0 && value % unit == 0 && value / unit < count;
    }

    private static boolean replacesEitherInput(MachineInstruction instruction) {
        return instruction.register(0) == instruction.register(1) || instruction.register(0) == instruction.register(2);
    }

    private static boolean areAllLow(MachineInstruction instruction) {
        for (int i = 0; i < instruction.registerCount(); i++) {
            if (instruction.register(i) > R7) {
                return false;
            }
        }
        return true;
    }
}
