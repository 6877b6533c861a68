package dev.tamp.opt.flow;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.edit.Branches;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Removes needless parameters, branches and jumps until none is left. It creates no instruction but jumps. */
public final class SimplifyControlFlow {
    public static final Pass<Function> PASS = Pass.optimization(
                    "simplify-cfg", "Merges blocks, skips empty ones, and removes needless branches and parameters")
            .obligation("Every path keeps its instructions and their operands, or was promised never to run.")
            .applies(Applicability.FROM_OG)
            .requires(Analyses.ORDER)
            // The last round changes nothing, and its order is still current.
            .preserves(List.of(Analyses.ORDER))
            .runs(SimplifyControlFlow::run);

    private static final int MOST_ROUNDS = 8;

    private final Function function;
    private BlockOrder order;
    private final boolean[] isGone;
    private boolean changed;

    private SimplifyControlFlow(Function function, BlockOrder order) {
        this.function = function;
        this.order = order;
        isGone = new boolean[function.blockCount()];
    }

    private static boolean run(Function function, PassContext context) {
        int rounds = 0;
        while (rounds < MOST_ROUNDS && new SimplifyControlFlow(function, context.get(Analyses.ORDER)).runRound()) {
            context.invalidate();
            rounds++;
        }
        return rounds > 0;
    }

    private boolean runRound() {
        for (Block block : order.blocks()) {
            if (block.predecessors().isEmpty() && block != function.entry()) {
                block.terminator().remove();
                isGone[block.id()] = true;
            } else {
                foldTerminator(block);
            }
        }
        // Below, a block with one predecessor must be dominated by it, which is not so in an unreachable cycle.
        if (changed) {
            function.removeUnreachableBlocks();
            order = new BlockOrder(function);
        }
        for (Block block : order.blocks()) {
            removeTrivialParameters(block);
        }
        for (Block block : order.blocks()) {
            if (!isGone[block.id()]) {
                absorbSuccessors(block);
            }
        }
        skipEmptyBlocks();
        function.removeBlocks(block -> isGone[block.id()]);
        return changed;
    }

    private void foldTerminator(Block block) {
        Value terminator = block.terminator();
        if (!Branches.isConditional(terminator)) {
            return;
        }
        Value selector = terminator.operand(0);
        Edge only = selector.isConstant() ? Branches.taken(terminator, selector.immediate()) : onlyDestination(block);
        if (only != null) {
            block.keepOnlySuccessor(only);
            changed = true;
        } else if (terminator.is(Opcode.BRANCH)
                && selector.is(Opcode.XOR)
                && selector.operand(1).isConstant(1)) {
            terminator.setOperand(0, selector.operand(0));
            block.swapSuccessors();
            changed = true;
        }
    }

    private @Nullable Edge onlyDestination(Block block) {
        Edge only = null;
        for (Edge edge : block.successors()) {
            if (!Branches.isOnly(edge.to(), Opcode.UNREACHABLE)) {
                if (only != null && !Branches.areAlike(only, edge)) {
                    return null;
                }
                only = edge;
            }
        }
        return only != null ? only : block.successor(0);
    }

    private void removeTrivialParameters(Block block) {
        if (block.parameters().isEmpty() || block == function.entry()) {
            return;
        }
        for (Value parameter : block.parameters()) {
            Value only = onlyArgument(parameter);
            if (only != null) {
                parameter.replaceWith(only);
            }
        }
        changed |= block.removeParameters(Value::isReplaced);
    }

    private static @Nullable Value onlyArgument(Value parameter) {
        Value only = null;
        for (Edge edge : parameter.block().predecessors()) {
            Value argument = edge.argument((int) parameter.immediate());
            if (argument != parameter && argument != only) {
                if (only != null) {
                    return null;
                }
                only = argument;
            }
        }
        return only;
    }

    private void absorbSuccessors(Block block) {
        while (block.terminator().is(Opcode.JUMP)) {
            Block next = block.successor(0).to();
            if (next.predecessors().size() != 1) {
                return;
            }
            removeTrivialParameters(next);
            block.terminator().remove();
            block.takeFrom(Objects.requireNonNull(next.first()));
            isGone[next.id()] = true;
            changed = true;
        }
    }

    /**
     * Later blocks go first, so that each edge moves once however long a chain of empty blocks it enters. The head of a
     * loop stays, or the loop could fuse with the one inside it.
     */
    private void skipEmptyBlocks() {
        for (Block block : order.blocks().reversed()) {
            if (isGone[block.id()]
                    || block == function.entry()
                    || !Branches.isOnly(block, Opcode.JUMP)
                    || Branches.headsCycle(block, order)) {
                continue;
            }
            if (!block.parameters().isEmpty() && mayDominateSuccessor(block)) {
                continue;
            }
            Edge onward = block.successor(0);
            while (!block.predecessors().isEmpty()) {
                Edge edge = block.predecessors().getLast();
                Value[] arguments = onward.arguments();
                for (int i = 0; i < arguments.length; i++) {
                    arguments[i] = Branches.onEdge(arguments[i], edge);
                }
                edge.redirect(onward.to(), arguments);
            }
            block.terminator().remove();
            isGone[block.id()] = true;
            changed = true;
        }
    }

    /** If it does not, its parameters have no uses but its own jump. */
    private boolean mayDominateSuccessor(Block block) {
        Block successor = block.successor(0).to();
        if (order.indexOf(successor) < order.indexOf(block)) {
            return false;
        }
        for (Edge edge : successor.predecessors()) {
            if (edge.from() != block && order.indexOf(edge.from()) < order.indexOf(successor)) {
                return false;
            }
        }
        return true;
    }
}
