package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import java.util.List;

/** Finds where a virtual register is live by walking back from its uses, in time that is linear in the answer. */
final class LiveRanges {
    private final Positions positions;
    private final List<List<MachineBlock>> predecessors;

    // Each holds, by block, the number of the last query for which it was true.
    private final int[] touched;
    private final int[] defines;
    private final int[] liveIn;
    private final int[] liveOut;

    private final IntList blocks = new IntList();
    private final IntList pending = new IntList();
    private final IntList ranges = new IntList();
    private int query;

    LiveRanges(MachineFunction function, Positions positions) {
        this.positions = positions;
        predecessors = function.predecessors();
        touched = new int[positions.blockCount()];
        defines = new int[positions.blockCount()];
        liveIn = new int[positions.blockCount()];
        liveOut = new int[positions.blockCount()];
    }

    /** The {@link Ranges} of the register that has these uses. */
    int[] of(int[] uses) {
        query++;
        blocks.clear();
        for (int use : uses) {
            int block = positions.blockOf(Use.index(use));
            if (touch(block) && Use.reads(use)) {
                enter(block);
            }
            if (Use.writes(use)) {
                defines[block] = query;
            }
        }
        propagate();
        blocks.sort();
        return collect(uses);
    }

    private boolean touch(int block) {
        if (touched[block] == query) {
            return false;
        }
        touched[block] = query;
        blocks.add(block);
        return true;
    }

    private void enter(int block) {
        if (block == 0) {
            throw new IllegalStateException("a virtual register is read before it is written");
        }
        liveIn[block] = query;
        pending.add(block);
    }

    private void propagate() {
        while (!pending.isEmpty()) {
            for (MachineBlock predecessor :
                    predecessors.get(positions.block(pending.removeLast()).id())) {
                int block = positions.numberOf(predecessor);
                touch(block);
                liveOut[block] = query;
                if (defines[block] != query && liveIn[block] != query) {
                    enter(block);
                }
            }
        }
    }

    private int[] collect(int[] uses) {
        ranges.clear();
        int next = 0;
        for (int i = 0; i < blocks.size(); i++) {
            int block = blocks.get(i);
            int from = positions.start(block);
            for (; next < uses.length && Use.from(uses[next]) < positions.end(block); next++) {
                from = Use.reads(uses[next]) ? from : Use.from(uses[next]);
                Ranges.append(ranges, from, Use.to(uses[next]));
            }
            if (liveOut[block] == query) {
                Ranges.append(ranges, from, positions.end(block));
            }
        }
        return ranges.toArray();
    }
}
