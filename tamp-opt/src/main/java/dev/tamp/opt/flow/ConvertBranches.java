package dev.tamp.opt.flow;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Costs;
import dev.tamp.opt.analysis.Effects;
import dev.tamp.opt.analysis.Range;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.List;

/**
 * Replaces a branch whose arms only compute a value or two with selects. Both arms then always run, so they must be
 * very short, and a branch that is known to be lopsided stays.
 */
public final class ConvertBranches {
    public static final Pass<Function> PASS = Pass.optimization("if-convert", "Turns short branches into selects")
            .obligation("Every instruction of the arms can run on any path without an effect or a trap.")
            .requires(Analyses.ORDER)
            .follows("jump-threading", "a select hides the edges that threading looks at")
            .runs(ConvertBranches::run);

    private static final int MOST_SELECTS = 2;
    /** Of both arms and the selects together. */
    private static final int MOST_INSTRUCTIONS = 4;

    /** A choice within an arm is usually a rare correction, such as a clamp, that a branch skips. */
    private static final int NESTED_SELECT = 3;

    private static final float LOPSIDED = 0.1f;

    private ConvertBranches() {}

    private static boolean run(Function function, PassContext context) {
        boolean changed = false;
        Builder builder = new Builder(function);
        for (Block block : context.get(Analyses.ORDER).blocks().reversed()) {
            if (block.terminator().is(Opcode.BRANCH)) {
                changed |= convert(block, builder);
            }
        }
        return changed;
    }

    private static boolean convert(Block block, Builder builder) {
        Edge first = block.successor(0);
        Edge second = block.successor(1);
        if (first.hasProbability() && Math.min(first.probability(), 1 - first.probability()) <= LOPSIDED) {
            return false;
        }
        Edge ifTrue = pastArm(first);
        Edge ifFalse = pastArm(second);
        if (ifTrue.to() != ifFalse.to()) {
            return false;
        }
        int selects = countSelects(ifTrue, ifFalse, block.function().target());
        if (selects > MOST_SELECTS
                || selects + costOfArm(first, ifTrue) + costOfArm(second, ifFalse) > MOST_INSTRUCTIONS) {
            return false;
        }
        Value branch = block.terminator();
        hoistArm(first, ifTrue);
        hoistArm(second, ifFalse);
        builder.before(branch);
        Value[] arguments = ifTrue.arguments();
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] != ifFalse.argument(i)) {
                arguments[i] = builder.select(branch.operand(0), arguments[i], ifFalse.argument(i));
            }
        }
        Block join = ifTrue.to();
        for (Edge onward : List.of(ifTrue, ifFalse)) {
            if (onward.from() != block) {
                onward.from().terminator().remove();
            }
        }
        first.redirect(join, arguments);
        block.keepOnlySuccessor(first);
        return true;
    }

    /** The edge that leaves the arm that {@code edge} enters, or the edge itself if it enters no arm. */
    private static Edge pastArm(Edge edge) {
        Block arm = edge.to();
        return arm.predecessors().size() == 1
                        && arm.parameters().isEmpty()
                        && arm.terminator().is(Opcode.JUMP)
                ? arm.successor(0)
                : edge;
    }

    private static int countSelects(Edge ifTrue, Edge ifFalse, Target target) {
        int count = 0;
        for (int i = 0; i < ifTrue.argumentCount(); i++) {
            if (ifTrue.argument(i) != ifFalse.argument(i)) {
                if (!isCheapChoice(ifTrue.argument(i), ifFalse.argument(i), target)) {
                    return Costs.PROHIBITIVE;
                }
                count++;
            }
        }
        return count;
    }

    /** RISC-V has no conditional move, so there only what becomes arithmetic will do. */
    private static boolean isCheapChoice(Value first, Value second, Target target) {
        Type type = first.type();
        if (type == Type.BOOL) {
            return first.isConstant() || second.isConstant();
        }
        if (target.triple().architecture() == Triple.Architecture.RISCV) {
            return first.isIntegerConstant()
                    && second.isIntegerConstant()
                    && type.size() <= target.pointerSize()
                    && Long.bitCount(Math.abs(first.immediate() - second.immediate())) == 1;
        }
        return type.isInteger() && type.size() <= target.pointerSize();
    }

    private static int costOfArm(Edge entry, Edge onward) {
        int cost = 0;
        for (Value instruction =
                        entry == onward ? null : entry.to().terminator().previous();
                instruction != null && cost <= MOST_INSTRUCTIONS;
                instruction = instruction.previous()) {
            boolean isCheap = Effects.isSpeculable(instruction)
                    && !instruction.opcode().mayTrap()
                    && Range.supports(instruction.type())
                    && Range.supports(instruction.operand(0).type());
            cost += !isCheap
                    ? Costs.PROHIBITIVE
                    : instruction.is(Opcode.TRUNC) ? 0 : instruction.is(Opcode.SELECT) ? NESTED_SELECT : 1;
        }
        return cost;
    }

    private static void hoistArm(Edge entry, Edge onward) {
        if (entry != onward) {
            for (Value instruction : entry.to()) {
                if (!instruction.opcode().isTerminator()) {
                    entry.from().insertBefore(entry.from().terminator(), instruction);
                }
            }
        }
    }
}
