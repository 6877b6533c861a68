package dev.tamp.opt.edit;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.ir.eval.Outcome;
import org.jspecify.annotations.Nullable;

/** Evaluates instructions whose operands are constants. */
public final class Folder {
    private Folder() {}

    /** What the instruction gives for these operands, or null if that is not known or it may trap. */
    public static @Nullable Constant fold(Value instruction, Value... operands) {
        for (Value operand : operands) {
            if (!operand.isConstant()) {
                return null;
            }
        }
        if (!Evaluator.canEvaluate(instruction.opcode())) {
            return null;
        }
        Constant[] constants = new Constant[operands.length];
        for (int i = 0; i < constants.length; i++) {
            constants[i] = operands[i].constant();
        }
        Outcome outcome = Evaluator.evaluate(instruction, constants);
        return outcome.canFold() ? outcome.value() : null;
    }
}
