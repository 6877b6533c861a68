package dev.tamp.opt.scalar;

import dev.tamp.ir.Block;
import dev.tamp.ir.Constant;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.BranchFacts;
import dev.tamp.opt.analysis.Effects;
import dev.tamp.opt.analysis.KnownBits;
import dev.tamp.opt.analysis.Truth;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import dev.tamp.opt.manager.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks down the dominator tree, replacing each operation with an equal one that dominates it, and each test that the
 * branches above have settled with its result.
 */
public final class NumberValues {
    private static final Variant BRANCH_FACTS = new Variant(
            "gvn-branches",
            "Uses what dominating branches say about ranges and relations",
            "The fact follows from an edge that every path to the use takes.",
            Applicability.FROM_O1);

    public static final Pass<Function> PASS = Pass.optimization("gvn", "Reuses the results of equal operations")
            .obligation("The earlier operation dominates the later, depends on its operands alone, and keeps only the"
                    + " flags that both have.")
            .requires(Analyses.DOMINATORS)
            .preserves(Analyses.CONTROL_FLOW)
            .variant(BRANCH_FACTS)
            .runs((function, context) -> new NumberValues(function, context).run());

    /** Equal parameters are sought pairwise, so only among this many. */
    private static final int MOST_COMPARED_PARAMETERS = 16;

    private final Function function;
    private final DominatorTree dominators;
    private final KnownBits bits;
    private final @Nullable BranchFacts facts;
    private final ValueTable table;
    private boolean changed;

    private NumberValues(Function function, PassContext context) {
        this.function = function;
        dominators = context.get(Analyses.DOMINATORS);
        bits = new KnownBits(function);
        facts = context.isOn(BRANCH_FACTS) ? new BranchFacts(function, bits) : null;
        table = new ValueTable(function, dominators);
    }

    private boolean run() {
        if (facts != null) {
            facts.walk(dominators, this::visit);
        } else {
            dominators.preorder().forEach(this::visit);
        }
        return changed;
    }

    private void visit(Block block) {
        mergeParameters(block);
        for (Value instruction : block) {
            if (facts != null && settle(instruction, facts)) {
                continue;
            }
            if (Effects.isFunctionOfOperands(instruction)) {
                number(instruction);
            }
        }
    }

    private void mergeParameters(Block block) {
        List<Value> parameters = block.parameters();
        if (parameters.size() < 2 || block.predecessors().isEmpty()) {
            return;
        }
        for (int later = 1; later < parameters.size(); later++) {
            for (int earlier = Math.max(0, later - MOST_COMPARED_PARAMETERS); earlier < later; earlier++) {
                if (!parameters.get(earlier).isReplaced() && receiveTheSame(block, earlier, later)) {
                    parameters.get(later).replaceWith(parameters.get(earlier));
                    break;
                }
            }
        }
        changed |= block.removeParameters(Value::isReplaced);
    }

    private static boolean receiveTheSame(Block block, int first, int second) {
        for (Edge edge : block.predecessors()) {
            if (edge.argument(first) != edge.argument(second)) {
                return false;
            }
        }
        return true;
    }

    /** Applies the facts to an instruction, and says whether that replaced it. */
    private boolean settle(Value instruction, BranchFacts known) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value refined = known.refine(instruction.operand(i));
            if (refined != instruction.operand(i)) {
                instruction.setOperand(i, refined);
                changed = true;
            }
        }
        Opcode opcode = instruction.opcode();
        if (opcode.kind() == Opcode.Kind.INTEGER_COMPARE || opcode.kind() == Opcode.Kind.OVERFLOW_CHECK) {
            Truth truth = known.decide(opcode, instruction.operand(0), instruction.operand(1));
            if (truth != Truth.UNKNOWN) {
                instruction.replaceWith(function.constant(Constant.of(truth == Truth.TRUE)));
                changed = true;
                return true;
            }
        }
        return false;
    }

    private void number(Value instruction) {
        Value known = table.findOrAdd(instruction);
        if (known != null) {
            if (known.has(Flag.NO_SIGNED_WRAP) && !instruction.has(Flag.NO_SIGNED_WRAP)) {
                bits.forget();
            }
            known.intersectFlags(instruction);
            instruction.replaceWith(known);
            changed = true;
        }
    }
}
