package dev.tamp.opt.edit;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.ir.eval.Outcome;
import org.jspecify.annotations.Nullable;

/** Evaluates instructions whose operands are constants. */
public final class Folder {
    /** What is known of an operand. */
    @FunctionalInterface
    public interface Lookup {
        @Nullable
        Value valueOf(Value operand);
    }

    private Folder() {}

    /** The constant that the instruction gives, or null if that is not known or it may trap. */
    public static @Nullable Value fold(Value instruction, Lookup lookup) {
        if (!Evaluator.canEvaluate(instruction.opcode())) {
            return null;
        }
        Constant[] constants = new Constant[instruction.operandCount()];
        for (int i = 0; i < constants.length; i++) {
            Value operand = lookup.valueOf(instruction.operand(i));
            if (operand == null || !operand.isConstant()) {
                return null;
            }
            constants[i] = operand.constant();
        }
        Outcome outcome = Evaluator.evaluate(instruction, constants);
        return outcome.canFold() ? instruction.block().function().constant(outcome.value()) : null;
    }
}
