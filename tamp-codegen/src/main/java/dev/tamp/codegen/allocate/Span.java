package dev.tamp.codegen.allocate;

import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of a {@link Piece} within one block.
 *
 * @param firstUse with {@code endUse}, the half-open range of the piece's uses that lie in it
 * @param isLiveIn whether it starts with the block
 * @param isLiveOut whether it ends with the block
 */
record Span(int block, int from, int to, int firstUse, int endUse, boolean isLiveIn, boolean isLiveOut) {
    static List<Span> of(Piece piece, Positions positions) {
        List<Span> spans = new ArrayList<>();
        int use = 0;
        for (int i = 0; i < piece.ranges.length; i += 2) {
            for (int from = piece.ranges[i]; from < piece.ranges[i + 1]; ) {
                int block = positions.blockOf(Positions.indexAt(from));
                int to = Math.min(piece.ranges[i + 1], positions.end(block));
                int firstUse = use;
                while (use < piece.uses.length && Use.from(piece.uses[use]) < to) {
                    use++;
                }
                spans.add(new Span(
                        block, from, to, firstUse, use, from == positions.start(block), to == positions.end(block)));
                from = to;
            }
        }
        return spans;
    }

    boolean hasUses() {
        return firstUse < endUse;
    }

    /** The first position at which the value may move: after the block has been entered. */
    int earliestCut() {
        return isLiveIn ? from + 2 : from;
    }

    /** The last position at which the value may move: before the terminator. */
    int latestCut() {
        return isLiveOut ? to - 2 : to;
    }

    /** Where a piece that is to serve the use must start. */
    int cutBefore(int use) {
        return Math.max(from, Positions.read(Use.index(use)));
    }

    /** Where a piece that has served the use may end. */
    int cutAfter(int use) {
        return Math.min(latestCut(), Positions.after(Use.index(use)));
    }
}
