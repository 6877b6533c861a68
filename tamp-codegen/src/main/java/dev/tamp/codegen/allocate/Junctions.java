package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.MachineBlock;
import java.util.Arrays;
import java.util.List;

/**
 * Groups the starts and ends of blocks that edges connect. A variable is in one place throughout a junction, so that
 * no move ever belongs on an edge. Critical edges have been split, which keeps junctions small.
 */
final class Junctions {
    private final int[] atStart;
    private final int[] atEnd;

    /** A junction has the number of a block that it leads to. */
    Junctions(Positions positions) {
        atStart = new int[positions.blockCount()];
        atEnd = new int[positions.blockCount()];
        Arrays.setAll(atStart, block -> block);
        for (int block = 0; block < positions.blockCount(); block++) {
            List<MachineBlock.Successor> successors = positions.block(block).successors();
            for (MachineBlock.Successor successor : successors) {
                atEnd[block] = positions.numberOf(successors.getFirst().block());
                atStart[positions.numberOf(successor.block())] = atEnd[block];
            }
        }
    }

    int atStart(int block) {
        return atStart[block];
    }

    int atEnd(int block) {
        return atEnd[block];
    }
}
