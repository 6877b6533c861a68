package dev.tamp.opt;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.ir.eval.Outcome;
import org.jspecify.annotations.Nullable;

/** Evaluates the pure operations of a function with one block. */
public final class Expressions {
    private Expressions() {}

    /** The value for these arguments; null where the IR promises no one result. */
    public static @Nullable Constant evaluate(Value value, Constant... inputs) {
        if (value.operandCount() == 0) {
            return value.isConstant() ? value.constant() : inputs[(int) value.immediate()];
        }
        Constant[] operands = new Constant[value.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            Constant operand = evaluate(value.operand(i), inputs);
            if (operand == null) {
                return null;
            }
            operands[i] = operand;
        }
        Outcome outcome = Evaluator.evaluate(value, operands);
        boolean isNan = value.type().isFloat() && Evaluator.holds(Opcode.FNE, outcome.value(), outcome.value());
        return outcome.isDefined() && !isNan ? outcome.value() : null;
    }
}
