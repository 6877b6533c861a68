package dev.tamp.codegen.select;

import dev.tamp.codegen.machine.Condition;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;

/** Turns truth values into conditions on the four flags that ARM and AArch64 share. A target emits the instructions. */
public abstract class FlagTests {
    private final Selection selection;

    protected FlagTests(Selection selection) {
        this.selection = selection;
    }

    /** Sets all flags as a subtraction does. If either operand is a constant, the right one is. */
    protected abstract void compareIntegers(Value left, Value right);

    /** Sets the zero flag from the bits that the two have in common. */
    protected abstract void testBits(Value left, Value right);

    /** Sets the zero flag from a truth value in a register, or by any better means, and returns when it holds. */
    protected abstract Condition testRegister(Value truth);

    /** Sets the flags from two floats. If either is a constant, the right one is. */
    protected abstract void compareFloats(Value left, Value right);

    /** Sets the flags, and returns the condition under which the operation overflows. */
    protected abstract Condition checkOverflow(Value check);

    /** Sets the flags, and returns the condition under which the truth value holds. */
    public final Condition test(Value truth) {
        if (truth.is(Opcode.XOR) && truth.operand(1).isConstant(1) && selection.isNear(truth)) {
            return test(truth.operand(0)).negated();
        }
        return selection.canRepeatTest(truth) ? compare(truth) : testRegister(truth);
    }

    /** As {@link #test}, for a comparison or an overflow check that must be run, not read. */
    public final Condition compare(Value comparison) {
        if (!comparison.opcode().isComparison()) {
            return checkOverflow(comparison);
        }
        boolean swaps = comparison.operand(0).isConstant();
        Opcode opcode = swaps ? comparison.opcode().swapped() : comparison.opcode();
        Value left = comparison.operand(swaps ? 1 : 0);
        Value right = comparison.operand(swaps ? 0 : 1);
        if (opcode.kind() == Opcode.Kind.FLOAT_COMPARE) {
            compareFloats(left, right);
            return ofFloats(opcode);
        }
        if ((opcode == Opcode.EQ || opcode == Opcode.NE)
                && right.isConstant(0)
                && selection.canFold(left, Opcode.AND)) {
            testBits(left.operand(0), left.operand(1));
            return Condition.of(opcode);
        }
        if (!right.isConstant()
                && ShiftedOperand.of(left, selection) != null
                && ShiftedOperand.of(right, selection) == null) {
            compareIntegers(right, left);
            return Condition.of(opcode.swapped());
        }
        compareIntegers(left, right);
        return Condition.of(opcode);
    }

    /** Unordered operands set carry and overflow, so each of these, and its negation, is right for a NaN too. */
    public static Condition ofFloats(Opcode comparison) {
        return switch (comparison) {
            case FEQ -> Condition.EQUAL;
            case FNE -> Condition.NOT_EQUAL;
            case FLT -> Condition.NEGATIVE;
            case FLE -> Condition.BELOW_EQUAL;
            case FGT -> Condition.GREATER;
            case FGE -> Condition.GREATER_EQUAL;
            case FUNORDERED -> Condition.OVERFLOW;
            default -> throw new IllegalArgumentException(comparison + " is not a comparison of floats");
        };
    }

    /** What the assembler calls a condition. {@link Condition#ABOVE_EQUAL} is a set carry flag. */
    public static String suffix(Condition condition) {
        return switch (condition) {
            case EQUAL, FLOAT_EQUAL -> "eq";
            case NOT_EQUAL, FLOAT_NOT_EQUAL -> "ne";
            case LESS -> "lt";
            case GREATER_EQUAL -> "ge";
            case GREATER -> "gt";
            case LESS_EQUAL -> "le";
            case BELOW -> "lo";
            case ABOVE_EQUAL -> "hs";
            case ABOVE -> "hi";
            case BELOW_EQUAL -> "ls";
            case OVERFLOW, UNORDERED -> "vs";
            case NO_OVERFLOW, ORDERED -> "vc";
            case NEGATIVE -> "mi";
            case NOT_NEGATIVE -> "pl";
        };
    }
}
