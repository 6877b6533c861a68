package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.machine.Condition;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Selects the halves of 64-bit sums and products together, with the carry flag and the long multiplications.
 *
 * <p>The later half takes over the earlier one, which is sound if nothing in between needs that.
 */
final class ArmWideRules {
    private static final int WINDOW = 16;

    private final Selection selection;
    private final ArmOperands operands;
    private final ArmConditions conditions;
    private final BitSet takenOver = new BitSet();

    ArmWideRules(Selection selection, ArmOperands operands, ArmConditions conditions) {
        this.selection = selection;
        this.operands = operands;
        this.conditions = conditions;
    }

    /** Selects the value if it is such a half, and says whether it was. */
    boolean select(Value value) {
        if (takenOver.get(value.id())) {
            return true;
        }
        return switch (value.opcode()) {
            case SMULH, UMULH -> {
                Value low = earlier(Opcode.MUL, value.operand(0), value.operand(1));
                multiply(value, takeOver(low, null));
                yield true;
            }
            case ADD -> carry(value, 1) || carry(value, 0);
            case SUB -> carry(value, 1);
            default -> false;
        };
    }

    private void multiply(Value high, int low) {
        selection.emit(
                high.is(Opcode.SMULH) ? ThumbForms.SMULL : ThumbForms.UMULL,
                WORD,
                low,
                selection.define(high),
                selection.use(high.operand(0)),
                selection.use(high.operand(1)));
    }

    /** Selects the addition or subtraction of a comparison's result, which is that operand. */
    private boolean carry(Value value, int side) {
        Value bit = value.operand(side);
        if (!selection.canFold(bit, Opcode.ZEXT)
                || !selection.canRepeatTest(bit.operand(0))
                || !selection.hasOneUse(bit.operand(0))) {
            return false;
        }
        boolean adds = value.is(Opcode.ADD);
        Value rest = value.operand(1 - side);
        boolean joins = selection.canFold(rest, value.opcode());
        int left = selection.use(joins ? rest.operand(0) : rest);
        LastOperand right = joins ? operands.last(rest.operand(1)) : LastOperand.constant(0);
        int result = selection.define(value);
        Condition holds = test(bit.operand(0));
        if (holds == (adds ? Condition.ABOVE_EQUAL : Condition.BELOW)) {
            selection
                    .emit(right.in(adds ? ThumbForms.ADC : ThumbForms.SBC, result, left))
                    .condition(holds);
            return true;
        }
        ThumbForms.Family family = adds ? ThumbForms.ADD : ThumbForms.SUB;
        selection.emit(joins ? right.in(family, result, left) : MachineInstruction.copy(0, result, left));
        selection.emit(Twins.when(holds, LastOperand.constant(1).in(family, result, result)));
        return true;
    }

    /** Sets the flags with the low half's own addition or subtraction, if the comparison asks for its carry. */
    private Condition test(Value comparison) {
        if (!comparison.is(Opcode.ULT) && !comparison.is(Opcode.UGT)) {
            return conditions.test(comparison);
        }
        Value lesser = comparison.operand(comparison.is(Opcode.ULT) ? 0 : 1);
        Value greater = comparison.operand(comparison.is(Opcode.ULT) ? 1 : 0);
        if (lesser.is(Opcode.ADD) && (lesser.operand(0) == greater || lesser.operand(1) == greater)) {
            setFlags(ThumbForms.ADD, lesser, comparison);
            return Condition.ABOVE_EQUAL;
        }
        Value difference = earlier(Opcode.SUB, lesser, greater);
        if (difference == null) {
            return conditions.test(comparison);
        }
        setFlags(ThumbForms.SUB, difference, comparison);
        return Condition.BELOW;
    }

    private void setFlags(ThumbForms.Family family, Value low, Value comparison) {
        int left = selection.use(low.operand(0));
        Value right = low.operand(1);
        int negated = (int) -right.immediate();
        // Adding a negative number carries just when subtracting its magnitude does not borrow.
        boolean negates = low.is(Opcode.ADD) && right.isConstant() && negated > 0 && Immediates.isModified(negated);
        LastOperand last = negates ? LastOperand.constant(negated) : operands.last(right);
        selection.emit(Twins.settingFlags(last.in(negates ? ThumbForms.SUB : family, takeOver(low, comparison), left)));
    }

    /** That operation, if it stands shortly before the current instruction. */
    private @Nullable Value earlier(Opcode opcode, Value left, Value right) {
        Value candidate = selection.current().previous();
        for (int i = 0; i < WINDOW && candidate != null; i++, candidate = candidate.previous()) {
            if (candidate.is(opcode)
                    && ((candidate.operand(0) == left && candidate.operand(1) == right)
                            || (opcode.isCommutative()
                                    && candidate.operand(0) == right
                                    && candidate.operand(1) == left))) {
                return candidate;
            }
        }
        return null;
    }

    /**
     * The register in which to compute an earlier value again: its own if it can wait until now, else a spare one.
     *
     * @param folded a user that does not count, since it vanishes
     */
    private int takeOver(@Nullable Value earlier, @Nullable Value folded) {
        Value between = selection.current();
        for (int i = 0; i <= WINDOW && between != null && earlier != null; i++, between = between.previous()) {
            if (between == earlier && !takenOver.get(earlier.id())) {
                takenOver.set(earlier.id());
                return selection.define(earlier);
            }
            if (between != folded && Arrays.asList(between.operands()).contains(earlier)) {
                break;
            }
        }
        return selection.temporary(Type.I32);
    }
}
