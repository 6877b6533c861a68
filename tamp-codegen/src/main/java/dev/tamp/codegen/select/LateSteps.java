package dev.tamp.codegen.select;

import dev.tamp.ir.Block;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.manager.Pass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves each addition of a constant down to its first use in its block. In {@code *p++} the old pointer is then dead
 * where the new one is born, and the two share a register without a copy. Nothing lives longer for it: the operand
 * takes the place of the result.
 */
public final class LateSteps {
    public static final Pass<Function> PASS = Pass.optimization(
                    "late-steps", "Moves increments below the uses of the old value")
            .obligation("An addition has no effect, and stays before its uses.")
            .preserves(Analyses.CONTROL_FLOW)
            .runs((function, _) -> run(function));

    private LateSteps() {}

    private static boolean run(Function function) {
        // By value, the first instruction of the current block that uses it.
        @Nullable Value[] firstUser = new Value[function.valueCount()];
        boolean changed = false;
        for (Block block : function.blocks()) {
            Value terminator = block.terminator();
            for (Value instruction = terminator, previous; instruction != null; instruction = previous) {
                previous = instruction.previous();
                Value user = firstUser[instruction.id()];
                // A branch repeats its comparison, so that is where the compared values are really used.
                boolean moves = isStep(instruction)
                        || (user == terminator && instruction.opcode().isComparison());
                if (moves) {
                    Value anchor = user != null && user.block() == block ? user : endOf(block, instruction);
                    changed |= instruction.next() != anchor;
                    block.insertBefore(anchor, instruction);
                }
                for (int i = 0; i < instruction.operandCount(); i++) {
                    Value known = firstUser[instruction.operand(i).id()];
                    if (!moves || known == null || known.block() != block) {
                        firstUser[instruction.operand(i).id()] = instruction;
                    }
                }
            }
        }
        return changed;
    }

    /** The last place for a step that its block does not use, short of parting a call from its return. */
    private static Value endOf(Block block, Value step) {
        Value terminator = block.terminator();
        return terminator.is(Opcode.RETURN) ? Objects.requireNonNull(step.next()) : terminator;
    }

    private static boolean isStep(Value instruction) {
        return (instruction.is(Opcode.ADD) || instruction.is(Opcode.PTRADD))
                && instruction.operand(0).is(Opcode.PARAMETER)
                && instruction.operand(1).isConstant();
    }
}
