package dev.tamp.opt.analysis;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.List;

/** What an instruction may do beyond giving its result, taking in what is known of callees. */
public final class Effects {
    private Effects() {}

    /** Whether it may go when its result is unused. */
    public static boolean isRemovable(Value instruction) {
        return !instruction.hasSideEffect()
                || calleeIs(instruction, Function.Attribute.CONST)
                || calleeIs(instruction, Function.Attribute.PURE);
    }

    /** Whether it may write memory, or order accesses to it. */
    public static boolean writesMemory(Value instruction) {
        return switch (instruction.opcode()) {
            case LOAD -> instruction.access().isAtomic();
            case CALL -> !isRemovable(instruction) && !calleeIs(instruction, Function.Attribute.NO_WRITES);
            default -> instruction.opcode().writesMemory();
        };
    }

    public static boolean readsMemory(Value instruction) {
        return instruction.opcode().readsMemory() && !calleeIs(instruction, Function.Attribute.CONST);
    }

    /** Whether equal operands always give it the same result. */
    public static boolean isFunctionOfOperands(Value instruction) {
        return (instruction.opcode().isPure() && !instruction.is(Opcode.RESULT))
                || calleeIs(instruction, Function.Attribute.CONST);
    }

    /** Whether it may run where the program did not run it. */
    public static boolean isSpeculable(Value instruction) {
        Opcode opcode = instruction.opcode();
        if (!opcode.isPure() || opcode == Opcode.RESULT) {
            return false;
        }
        if (!opcode.mayTrap()) {
            return true;
        }
        Value divisor = instruction.operand(1);
        return divisor.isIntegerConstant() && !divisor.isConstant(0) && !divisor.isConstant(-1);
    }

    /** Whether control may never reach the next instruction of a program that is free of faults. */
    public static boolean mayNotContinue(Value instruction) {
        return switch (instruction.opcode()) {
            case CALL, ASM -> !isRemovable(instruction);
            case LOAD, STORE -> instruction.access().isVolatile();
            default -> false;
        };
    }

    /** Whether the function calls one like {@code setjmp}, so that control takes edges that the graph lacks. */
    public static boolean callsReturnsTwice(Function function) {
        for (Value value : function.floatingValues()) {
            if (value.detail() instanceof Function callee && callee.has(Function.Attribute.RETURNS_TWICE)) {
                return true;
            }
        }
        return false;
    }

    /** Aggregates travel through memory, and lowered calls hide which ones do, so only scalar calls qualify. */
    private static boolean calleeIs(Value instruction, Function.Attribute attribute) {
        Function callee = instruction.directCallee();
        return callee != null
                && callee.has(attribute)
                && !callee.has(Function.Attribute.NO_RETURN)
                && areScalars(instruction.signature().parameters())
                && areScalars(instruction.signature().results());
    }

    private static boolean areScalars(List<AbiType> types) {
        for (AbiType type : types) {
            if (!(type instanceof AbiType.Scalar)) {
                return false;
            }
        }
        return true;
    }
}
