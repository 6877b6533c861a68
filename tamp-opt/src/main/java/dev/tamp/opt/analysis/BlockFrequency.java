package dev.tamp.opt.analysis;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How often each block runs for one call of its function. Each loop's number of rounds follows from the flow that
 * returns to its header, inner loops first, as Wu and Larus describe.
 */
public final class BlockFrequency {
    private static final double MOST_ROUNDS = 1000;
    private static final double MOST_MEASURED_ROUNDS = 1e8;
    /** Flow around a cycle that is no loop is found by repeating the last sweep. */
    private static final int IRREDUCIBLE_SWEEPS = 10;

    private static final double LEAST = 1e-9;
    private static final double GREATEST = 1e12;

    private final BlockOrder order;
    private final Loops loops;
    private final double[][] probabilities;
    private final double[] frequencies;
    private final double[] rounds;
    private final double[] inflow;

    public BlockFrequency(Function function, BlockOrder order, Loops loops) {
        this.order = order;
        this.loops = loops;
        int count = function.blockCount();
        probabilities = new double[count][];
        frequencies = new double[count];
        inflow = new double[count];
        rounds = new double[count];
        Arrays.fill(rounds, 1);
        BranchEstimator estimator = new BranchEstimator(function, order, loops);
        for (Block block : function.blocks()) {
            probabilities[block.id()] = estimator.probabilities(block);
        }
        double mostRounds = function.profile() == null ? MOST_ROUNDS : MOST_MEASURED_ROUNDS;
        for (Loop loop : loops.innerFirst()) {
            double returning = sweep(loop.blocks(), loop);
            rounds[loop.header().id()] = 1 / Math.max(1 - returning, 1 / mostRounds);
        }
        Arrays.fill(inflow, 0);
        int sweeps = 0;
        while (sweep(order.blocks(), null) > 0 && sweeps < IRREDUCIBLE_SWEEPS) {
            sweeps++;
        }
    }

    /** For a pass over modules, which has no analyses of functions at hand. */
    public static BlockFrequency of(Function function) {
        BlockOrder order = new BlockOrder(function);
        return new BlockFrequency(function, order, new Loops(function, order, new DominatorTree(function, order)));
    }

    /**
     * Sends one unit of flow through the blocks. Returns what comes back to the loop's header or, for the whole
     * function, what flows backward outside any loop.
     */
    private double sweep(List<Block> blocks, @Nullable Loop loop) {
        double returning = 0;
        inflow[blocks.getFirst().id()] = 1;
        for (Block block : blocks) {
            double frequency = Math.clamp(inflow[block.id()] * rounds[block.id()], LEAST, GREATEST);
            frequencies[block.id()] = frequency;
            inflow[block.id()] = 0;
            for (int i = 0; i < block.successors().size(); i++) {
                Edge edge = block.successor(i);
                double flow = frequency * probabilities[block.id()][i];
                if (order.indexOf(edge.to()) > order.indexOf(block)) {
                    inflow[edge.to().id()] += loop == null || loop.contains(edge.to()) ? flow : 0;
                } else if (loop != null) {
                    returning += edge.to() == loop.header() ? flow : 0;
                } else if (!loops.isBackEdge(edge)) {
                    inflow[edge.to().id()] += flow;
                    returning += flow;
                }
            }
        }
        return returning;
    }

    /** 1 for the entry, positive for every reachable block, and 0 for the others. */
    public double of(Block block) {
        return frequencies[block.id()];
    }

    /** How often each of the block's successors is taken, in a new array. */
    public double[] outflows(Block block) {
        return Arrays.stream(probabilities[block.id()])
                .map(share -> share * of(block))
                .toArray();
    }

    /** How likely control is to leave {@code block} by the successor with that index. */
    public double probability(Block block, int successor) {
        return probabilities[block.id()][successor];
    }

    /** As {@link #probability(Block, int)}, at the cost of finding the edge among its siblings. */
    public double probability(Edge edge) {
        return probability(edge.from(), edge.from().successors().indexOf(edge));
    }
}
