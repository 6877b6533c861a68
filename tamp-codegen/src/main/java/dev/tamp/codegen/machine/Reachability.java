package dev.tamp.codegen.machine;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The blocks that some blocks lead to, or are led to from, as sets of ids. Each set includes the given blocks. */
public final class Reachability {
    private Reachability() {}

    public static BitSet forward(List<MachineBlock> sources) {
        return closure(sources, (block, visit) -> block.successors().forEach(edge -> visit.accept(edge.block())));
    }

    /** The blocks on any path from one of these to one of these. */
    public static BitSet between(List<MachineBlock> ends, List<List<MachineBlock>> predecessors) {
        BitSet between =
                closure(ends, (block, visit) -> predecessors.get(block.id()).forEach(visit));
        between.and(forward(ends));
        return between;
    }

    /** How often control enters a set of blocks from outside it. */
    public static float entering(MachineFunction function, BitSet inside) {
        float frequency = 0;
        for (MachineBlock block : function.blocks()) {
            for (MachineBlock.Successor edge : block.successors()) {
                frequency += !inside.get(block.id()) && inside.get(edge.block().id()) ? edge.frequency() : 0;
            }
        }
        return frequency;
    }

    private static BitSet closure(
            List<MachineBlock> start, BiConsumer<MachineBlock, Consumer<MachineBlock>> neighbours) {
        BitSet reached = new BitSet();
        Deque<MachineBlock> pending = new ArrayDeque<>(start);
        Consumer<MachineBlock> visit = pending::add;
        while (!pending.isEmpty()) {
            MachineBlock block = pending.removeLast();
            if (!reached.get(block.id())) {
                reached.set(block.id());
                neighbours.accept(block, visit);
            }
        }
        return reached;
    }
}
