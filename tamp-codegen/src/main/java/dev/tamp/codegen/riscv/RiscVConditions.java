package dev.tamp.codegen.riscv;

import static dev.tamp.codegen.riscv.RiscVRegisters.ZERO;

import dev.tamp.codegen.machine.Condition;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** Selects comparisons on RISC-V, which has no flags: a branch compares two registers itself. */
final class RiscVConditions {
    /** An integer comparison with any constant on its right, and with zero there if it can be. */
    private record Comparison(
            Opcode opcode, Value left, @Nullable Value right, long constant) {
        static Comparison of(Opcode opcode, Value left, Value right) {
            if (!right.isIntegerConstant()) {
                return left.isIntegerConstant()
                        ? of(opcode.swapped(), right, left)
                        : new Comparison(opcode, left, right, 0);
            }
            Opcode withZero = withZero(opcode, right.immediate());
            return withZero == null
                    ? new Comparison(opcode, left, null, right.immediate())
                    : new Comparison(withZero, left, null, 0);
        }

        private static @Nullable Opcode withZero(Opcode opcode, long constant) {
            return switch (opcode) {
                case SLT -> constant == 1 ? Opcode.SLE : null;
                case SGE -> constant == 1 ? Opcode.SGT : null;
                case SGT -> constant == -1 ? Opcode.SGE : null;
                case SLE -> constant == -1 ? Opcode.SLT : null;
                case ULT -> constant == 1 ? Opcode.EQ : null;
                case UGE -> constant == 1 ? Opcode.NE : null;
                case UGT -> constant == 0 ? Opcode.NE : null;
                case ULE -> constant == 0 ? Opcode.EQ : null;
                default -> null;
            };
        }

        boolean isEquality() {
            return opcode == Opcode.EQ || opcode == Opcode.NE;
        }

        boolean isZeroTest() {
            return isEquality() && right == null && constant == 0;
        }
    }

    private final Selection selection;
    private final RiscVOperands operands;
    private final int word;

    RiscVConditions(Selection selection, RiscVOperands operands) {
        this.selection = selection;
        this.operands = operands;
        word = operands.word();
    }

    void branch(Value truth) {
        Value tested = truth;
        boolean isNegated = false;
        while (tested.is(Opcode.XOR) && tested.operand(1).isConstant(1) && selection.isNear(tested)) {
            tested = tested.operand(0);
            isNegated = !isNegated;
        }
        MachineInstruction branch = tested.opcode().kind() == Opcode.Kind.INTEGER_COMPARE && selection.isNear(tested)
                ? branchOn(Comparison.of(tested.opcode(), tested.operand(0), tested.operand(1)))
                : branchIf(Condition.NOT_EQUAL, operands.use(tested), ZERO);
        selection.emit(isNegated ? branch.condition(branch.condition().negated()) : branch);
    }

    private MachineInstruction branchIf(Condition condition, int left, int right) {
        return new MachineInstruction(RiscVForms.COMPARE_AND_BRANCH, word, left, right).condition(condition);
    }

    private MachineInstruction branchOn(Comparison comparison) {
        Condition condition = Condition.of(comparison.opcode());
        if (!comparison.isZeroTest()) {
            return branchIf(condition, operands.use(comparison.left()), right(comparison));
        }
        long mask = wideMask(comparison.left());
        if (Long.bitCount(mask) == 1) {
            int top = shifted(RiscVForms.SLL, comparison.left(), bitsAbove(mask));
            return branchIf(condition == Condition.EQUAL ? Condition.GREATER_EQUAL : Condition.LESS, top, ZERO);
        }
        return branchIf(condition, zeroIfZero(comparison.left()), ZERO);
    }

    private int right(Comparison comparison) {
        Value right = comparison.right();
        return right == null ? operands.use(comparison.constant()) : operands.use(right);
    }

    /** The mask of an {@code and} that serves only this test and is too wide for an immediate; otherwise zero. */
    private long wideMask(Value value) {
        boolean isMasked =
                selection.canFold(value, Opcode.AND) && value.operand(1).isIntegerConstant();
        return isMasked && !RiscVOperands.isImmediate(value.operand(1))
                ? value.operand(1).immediate()
                : 0;
    }

    private int bitsAbove(long mask) {
        return Long.numberOfLeadingZeros(mask) - (Long.SIZE - word * Byte.SIZE);
    }

    private int shifted(RiscVForms.Binary shift, Value masked, int count) {
        return operands.emit(shift, operands.temporary(), operands.use(masked.operand(0)), count);
    }

    /** A register that is zero just if the value is. A shift does for a mask that keeps one end. */
    private int zeroIfZero(Value value) {
        long mask = wideMask(value);
        if (mask > 0 && Long.bitCount(mask + 1) == 1) {
            return shifted(RiscVForms.SLL, value, bitsAbove(mask));
        }
        if (mask < 0 && Long.bitCount(-mask) == 1) {
            return shifted(RiscVForms.SRL, value, Long.numberOfTrailingZeros(mask));
        }
        return operands.use(value);
    }

    /** Selects an integer comparison whose result is wanted in a register. */
    void materialize(Value value) {
        materialize(Comparison.of(value.opcode(), value.operand(0), value.operand(1)), selection.define(value));
    }

    /** Selects the negation of an integer comparison as the opposite one, if the value is such. */
    boolean materializeNegation(Value value) {
        Value test = value.operand(0);
        boolean isNegation = value.is(Opcode.XOR)
                && value.operand(1).isConstant(1)
                && test.opcode().kind() == Opcode.Kind.INTEGER_COMPARE
                && selection.canFold(test, test.opcode());
        if (isNegation) {
            materialize(
                    Comparison.of(test.opcode().negated(), test.operand(0), test.operand(1)), selection.define(value));
        }
        return isNegation;
    }

    private void materialize(Comparison comparison, int result) {
        if (comparison.isEquality()) {
            Form form = comparison.opcode() == Opcode.EQ ? RiscVForms.SEQZ : RiscVForms.SNEZ;
            selection.emit(form, word, result, difference(comparison));
        } else {
            order(comparison, result);
        }
    }

    private int difference(Comparison comparison) {
        if (comparison.isZeroTest()) {
            return zeroIfZero(comparison.left());
        }
        int left = operands.use(comparison.left());
        int difference = operands.temporary();
        if (comparison.right() == null && RiscVConstants.fits(-comparison.constant())) {
            return operands.emit(RiscVForms.ADD, difference, left, -comparison.constant());
        }
        selection.emit(RiscVForms.XOR.register(), word, difference, left, right(comparison));
        return difference;
    }

    /** There is only "less than": the other orders exchange its operands, step its constant or invert its result. */
    private void order(Comparison comparison, int result) {
        Opcode opcode = comparison.opcode();
        RiscVForms.Binary less = opcode.isSignedComparison() ? RiscVForms.SLT : RiscVForms.SLTU;
        boolean isGreater = opcode == Opcode.SGT || opcode == Opcode.UGT;
        boolean exchanges = isGreater || opcode == Opcode.SLE || opcode == Opcode.ULE;
        boolean inverts = !isGreater && opcode != Opcode.SLT && opcode != Opcode.ULT;
        long constant = comparison.constant();
        boolean isSmall = comparison.right() == null && RiscVConstants.fits(constant);
        int left = operands.use(comparison.left());
        if (isSmall && exchanges && inverts && constant != -1 && RiscVConstants.fits(constant + 1)) {
            operands.emit(less, result, left, constant + 1);
            return;
        }
        int holds = inverts ? selection.temporary(Type.BOOL) : result;
        if (exchanges) {
            selection.emit(less.register(), word, holds, right(comparison), left);
        } else if (isSmall) {
            operands.emit(less, holds, left, constant);
        } else {
            selection.emit(less.register(), word, holds, left, right(comparison));
        }
        if (inverts) {
            operands.emit(RiscVForms.XOR, result, holds, 1);
        }
    }
}
