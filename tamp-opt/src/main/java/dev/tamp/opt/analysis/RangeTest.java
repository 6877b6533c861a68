package dev.tamp.opt.analysis;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** A condition that says just that {@code subject} lies in {@code range}. */
public record RangeTest(Value subject, Range range) {
    /** What it means for the condition to have that outcome, if it compares a value with a constant. */
    public static @Nullable RangeTest of(Value condition, boolean outcome) {
        if (condition.opcode().kind() != Opcode.Kind.INTEGER_COMPARE
                || !condition.operand(1).isIntegerConstant()) {
            return null;
        }
        Value subject = condition.operand(0);
        Range range = Range.satisfying(
                outcome ? condition.opcode() : condition.opcode().negated(),
                Range.single(subject.type(), condition.operand(1).immediate()));
        if (range == null) {
            return null;
        }
        return subject.is(Opcode.ADD) && subject.operand(1).isIntegerConstant()
                ? new RangeTest(
                        subject.operand(0), range.plus(-subject.operand(1).immediate()))
                : new RangeTest(subject, range);
    }
}
