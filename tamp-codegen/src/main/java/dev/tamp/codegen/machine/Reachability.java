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

    public static BitSet backward(List<MachineBlock> targets, List<List<MachineBlock>> predecessors) {
        return closure(targets, (block, visit) -> predecessors.get(block.id()).forEach(visit));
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
