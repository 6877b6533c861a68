package dev.tamp.codegen.allocate;

import dev.tamp.codegen.frame.ShrinkWrapping;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.Reachability;
import dev.tamp.codegen.machine.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The blocks that control reaches without passing a call, if many runs pass through no others. A value that
 * needs a callee-saved register is cut at their border, so that those runs can do without a frame.
 */
final class QuickPaths {
    /** The share of runs that must make no call. */
    private static final float LEAST_SHARE = 0.15f;

    private final Positions positions;
    private final Junctions junctions;
    private final BitSet quickBlocks = new BitSet();
    private final BitSet quickJunctions = new BitSet();

    QuickPaths(MachineFunction function, Positions positions, Junctions junctions) {
        this.positions = positions;
        this.junctions = junctions;
        List<MachineBlock> calling = new ArrayList<>();
        for (MachineBlock block : function.blocks()) {
            if (block.has(Trait.CALL)) {
                calling.add(block);
            }
        }
        if (calling.isEmpty() || calling.getFirst() == function.entry() || !ShrinkWrapping.applies(function)) {
            return;
        }
        BitSet slow = Reachability.between(calling, function.predecessors());
        if (Reachability.entering(function, slow)
                < (1 - LEAST_SHARE) * function.entry().frequency()) {
            markQuick(slow);
        }
    }

    /** A junction goes with its branching block or else with the block that it leads to, so cuts lie on its edges. */
    private void markQuick(BitSet slow) {
        IntList pending = new IntList();
        pending.add(0);
        while (!pending.isEmpty()) {
            int block = pending.removeLast();
            if (quickBlocks.get(block) || slow.get(positions.block(block).id())) {
                continue;
            }
            quickBlocks.set(block);
            quickJunctions.set(junctions.atStart(block));
            List<MachineBlock.Successor> successors = positions.block(block).successors();
            if (successors.size() > 1) {
                quickJunctions.set(junctions.atEnd(block));
            }
            successors.forEach(edge -> pending.add(positions.numberOf(edge.block())));
        }
    }

    /** The positions of the piece that lie on quick paths; none if it only touches their border. */
    int[] partOf(Piece piece) {
        IntList ranges = new IntList();
        boolean isInside = false;
        for (Span span : quickBlocks.isEmpty() ? List.<Span>of() : Span.of(piece, positions)) {
            if (span.isLiveIn() && quickJunctions.get(junctions.atStart(span.block()))) {
                Ranges.append(ranges, span.from(), span.earliestCut());
            }
            if (quickBlocks.get(span.block())) {
                Ranges.append(ranges, span.earliestCut(), span.latestCut());
                isInside = true;
            }
            if (span.isLiveOut() && quickJunctions.get(junctions.atEnd(span.block()))) {
                Ranges.append(ranges, span.latestCut(), span.to());
            }
        }
        return isInside ? ranges.toArray() : new int[0];
    }
}
