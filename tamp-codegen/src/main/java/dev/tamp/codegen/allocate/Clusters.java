package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the runs of uses that are close enough together to share a register, for a piece that gets none whole. */
final class Clusters {
    private final Positions positions;

    /** For each instruction, how many calls come before it. */
    private final int[] callsBefore;

    Clusters(Positions positions) {
        this.positions = positions;
        callsBefore = new int[positions.indexCount() + 1];
        for (int index = 0; index < positions.indexCount(); index++) {
            boolean isCall = positions.isInstruction(index)
                    && positions.instruction(index).has(Trait.CALL);
            callsBefore[index + 1] = callsBefore[index] + (isCall ? 1 : 0);
        }
    }

    /** How often the piece lives through a call. */
    float callFrequency(Piece piece) {
        float frequency = 0;
        for (Span span : Span.of(piece, positions)) {
            int calls = callsBefore[Positions.indexAt(span.to())] - callsBefore[Positions.indexAt(span.from() + 1)];
            frequency += Math.max(calls, 0) * positions.blockFrequency(span.block());
        }
        return frequency;
    }

    /**
     * One range for each run of two or more uses. Runs end with blocks and at calls; if that would leave the piece
     * whole, they also end at its longer gaps, so that splitting again and again takes few rounds.
     */
    List<int[]> of(Piece piece) {
        List<Span> spans = Span.of(piece, positions);
        List<int[]> clusters = clusters(piece, spans, Integer.MAX_VALUE);
        if (clusters.size() == 1 && Arrays.equals(clusters.getFirst(), piece.ranges)) {
            int longest = 0;
            for (int u = 1; u < piece.uses.length; u++) {
                longest = Math.max(longest, Use.index(piece.uses[u]) - Use.index(piece.uses[u - 1]));
            }
            return clusters(piece, spans, longest / 2);
        }
        return clusters;
    }

    private List<int[]> clusters(Piece piece, List<Span> spans, int longestGap) {
        List<int[]> clusters = new ArrayList<>();
        for (Span span : spans) {
            int first = span.firstUse();
            for (int u = first; u < span.endUse(); u++) {
                if (u + 1 == span.endUse() || !isClose(span, piece.uses[u], piece.uses[u + 1], longestGap)) {
                    if (u > first) {
                        clusters.add(new int[] {span.cutBefore(piece.uses[first]), span.cutAfter(piece.uses[u])});
                    }
                    first = u + 1;
                }
            }
        }
        return clusters;
    }

    private boolean isClose(Span span, int use, int next, int longestGap) {
        boolean servesNext = span.cutAfter(next) > Use.from(next);
        return servesNext
                && Use.index(next) - Use.index(use) <= longestGap
                && callsBefore[Use.index(next)] == callsBefore[Use.index(use)];
    }
}
