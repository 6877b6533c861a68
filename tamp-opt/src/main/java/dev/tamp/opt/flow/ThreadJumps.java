package dev.tamp.opt.flow;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.BlockFrequency;
import dev.tamp.opt.analysis.BranchFacts;
import dev.tamp.opt.analysis.Costs;
import dev.tamp.opt.analysis.KnownBits;
import dev.tamp.opt.analysis.Truth;
import dev.tamp.opt.edit.Branches;
import dev.tamp.opt.edit.Duplicator;
import dev.tamp.opt.edit.Folder;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the edge into a block settles that block's branch, gives the edge a copy of the block that jumps straight on.
 * Loop headers are left alone, since a copy would give their loops a second entry.
 */
public final class ThreadJumps {
    public static final Pass<Function> PASS = Pass.optimization(
                    "jump-threading", "Skips a branch on the paths that settle it")
            .obligation("The arguments of the edge and the branches that dominate it fix the outcome, and the copy"
                    + " keeps all the block's other instructions.")
            .requires(Analyses.FREQUENCY, Analyses.DOMINATORS, Analyses.ORDER)
            .runs((function, context) -> new ThreadJumps(function, context).run(context));

    private static final int MOST_COPIED = 8;
    /** A comparison and its branch, which vanish from the copy. */
    private static final int JUST_THE_TEST = 2;

    private static final int DEEPEST = 4;

    /** An inlined branch has the probabilities of all its callers together, so a shortcut may seem to take it all. */
    private static final double LEAST_REMAINING = 0.02;

    /** Edges into {@code block} that leave by {@code exit}; if that is null, one edge that brings its own test. */
    private record Shortcut(Block block, @Nullable Edge exit, List<Edge> entries) {}

    private final Function function;
    private final DominatorTree dominators;
    private final BranchFacts facts;
    private final boolean[] isCandidate;
    private final Map<Edge, Shortcut> shortcuts = new LinkedHashMap<>();

    private ThreadJumps(Function function, PassContext context) {
        this.function = function;
        dominators = context.get(Analyses.DOMINATORS);
        facts = new BranchFacts(function, new KnownBits(function));
        isCandidate = new boolean[function.blockCount()];
        BlockOrder order = context.get(Analyses.ORDER);
        int limit = context.level().favorsSize() ? JUST_THE_TEST : MOST_COPIED;
        for (Block block : order.blocks()) {
            int allowed = limit
                    + (block.terminator().is(Opcode.SWITCH) ? block.successors().size() : 0);
            isCandidate[block.id()] = block.predecessors().size() > 1
                    && Branches.isConditional(block.terminator())
                    && !Branches.headsCycle(block, order)
                    && Costs.ofCopy(block, allowed) <= allowed;
        }
    }

    private boolean run(PassContext context) {
        facts.walk(dominators, block -> {
            for (Edge edge : block.successors()) {
                if (isCandidate[edge.to().id()]) {
                    examine(edge);
                }
            }
        });
        if (shortcuts.isEmpty()) {
            return false;
        }
        if (function.profile() != null) {
            discountShortcuts(context.get(Analyses.FREQUENCY));
        }
        Duplicator duplicator = new Duplicator(function);
        for (Shortcut shortcut : shortcuts.values()) {
            Block copy = duplicator.duplicate(List.of(shortcut.block)).copyOf(shortcut.block);
            if (shortcut.exit != null) {
                copy.keepOnlySuccessor(
                        copy.successor(shortcut.block.successors().indexOf(shortcut.exit)));
            }
            for (Edge entry : shortcut.entries) {
                entry.redirect(copy, entry.arguments());
            }
        }
        duplicator.restoreSsa();
        return true;
    }

    /** Takes the flow that will bypass a branch out of that branch's measured probabilities. */
    private void discountShortcuts(BlockFrequency frequency) {
        Map<Block, double[]> remaining = new LinkedHashMap<>();
        for (Shortcut shortcut : shortcuts.values()) {
            if (shortcut.exit != null && shortcut.exit.hasProbability()) {
                double[] flows = remaining.computeIfAbsent(shortcut.block, frequency::outflows);
                int index = shortcut.block.successors().indexOf(shortcut.exit);
                double least = flows[index] * LEAST_REMAINING;
                for (Edge entry : shortcut.entries) {
                    flows[index] -= frequency.of(entry.from()) * frequency.probability(entry);
                }
                flows[index] = Math.max(least, flows[index]);
            }
        }
        remaining.forEach((block, flows) -> {
            double total = Arrays.stream(flows).sum();
            for (int i = 0; i < flows.length; i++) {
                block.successor(i).setProbability((float) (flows[i] / total));
            }
        });
    }

    private void examine(Edge entry) {
        Block block = entry.to();
        Value terminator = block.terminator();
        int mark = facts.mark();
        facts.assume(entry);
        Value selector = evaluate(terminator.operand(0), entry, 0);
        facts.withdrawTo(mark);
        if (selector != null && selector.isConstant()) {
            shortcuts
                    .computeIfAbsent(
                            Branches.taken(terminator, selector.immediate()),
                            exit -> new Shortcut(block, exit, new ArrayList<>()))
                    .entries
                    .add(entry);
        } else if (bringsItsOwnTest(entry)) {
            shortcuts.putIfAbsent(entry, new Shortcut(block, null, List.of(entry)));
        }
    }

    /** The value as the edge's source knows it, or null if only the target computes it. */
    private @Nullable Value evaluate(Value value, Edge entry, int depth) {
        if (value.isFloating() || value.block() != entry.to() || value.is(Opcode.PARAMETER)) {
            Value known = facts.refine(Branches.onEdge(value, entry));
            return isComparison(known) ? Objects.requireNonNullElse(decide(known, operand -> operand), known) : known;
        }
        if (depth == DEEPEST) {
            return null;
        }
        Folder.Lookup lookup = operand -> evaluate(operand, entry, depth + 1);
        return isComparison(value) ? decide(value, lookup) : Folder.fold(value, lookup);
    }

    private static boolean isComparison(Value value) {
        return value.opcode().kind() == Opcode.Kind.INTEGER_COMPARE;
    }

    private @Nullable Value decide(Value comparison, Folder.Lookup lookup) {
        Value left = lookup.valueOf(comparison.operand(0));
        Value right = left == null ? null : lookup.valueOf(comparison.operand(1));
        Truth truth = left == null || right == null ? Truth.UNKNOWN : facts.decide(comparison.opcode(), left, right);
        return truth == Truth.UNKNOWN ? null : function.constant(Constant.of(truth == Truth.TRUE));
    }

    /** Whether the block only branches on a truth value that the edge's source could branch on directly. */
    private static boolean bringsItsOwnTest(Edge entry) {
        Value tested = entry.to().terminator().operand(0);
        if (!entry.from().terminator().is(Opcode.JUMP) || Costs.ofCopy(entry.to(), JUST_THE_TEST) > JUST_THE_TEST) {
            return false;
        }
        if (tested.opcode().isComparison() && tested.operand(1).isConstant()) {
            tested = tested.operand(0);
        }
        Value argument = Branches.onEdge(tested, entry);
        return argument != tested
                && (argument.is(Opcode.ZEXT) ? argument.operand(0) : argument)
                        .opcode()
                        .isComparison();
    }
}
