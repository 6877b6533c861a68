package dev.tamp.codegen.legalize;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Groups a switch's cases into the ranges, bit tests and jump tables that each take one decision. */
final class CaseClusters {
    private static final int FEWEST_TABLE_RANGES = 5;
    private static final int MOST_BIT_TEST_TARGETS = 3;
    private static final int ENTRIES_FOR_A_COMPARISON = 10;
    private static final int ENTRIES_FOR_A_COMPARISON_FOR_SIZE = 3;

    /** Consecutive values with one successor; {@code weight} is how often they are taken. */
    record Range(long low, long high, int successor, double weight) {
        int comparisons() {
            return low == high ? 1 : 2;
        }
    }

    enum Method {
        RANGE,
        BIT_TESTS,
        TABLE
    }

    record Cluster(Method method, List<Range> ranges, double weight) {
        long low() {
            return ranges.getFirst().low();
        }

        long high() {
            return ranges.getLast().high();
        }
    }

    private final List<Range> ranges;
    private final int wordBits;
    private final int entriesForComparison;
    private final int[] comparisonsBefore;
    private final List<Cluster> clusters = new ArrayList<>();

    private CaseClusters(List<Range> ranges, int wordBits, boolean favorsSize) {
        this.ranges = ranges;
        this.wordBits = wordBits;
        this.entriesForComparison = favorsSize ? ENTRIES_FOR_A_COMPARISON_FOR_SIZE : ENTRIES_FOR_A_COMPARISON;
        this.comparisonsBefore = new int[ranges.size() + 1];
        for (int i = 0; i < ranges.size(); i++) {
            comparisonsBefore[i + 1] = comparisonsBefore[i] + ranges.get(i).comparisons();
        }
    }

    /** The clusters of ascending ranges, ascending too. */
    static List<Cluster> of(List<Range> ranges, int wordBits, boolean favorsSize) {
        return new CaseClusters(ranges, wordBits, favorsSize).find();
    }

    private List<Cluster> find() {
        // A stack of the starts of groups: each new range joins its neighbours for as long as they stay dense.
        int[] starts = new int[ranges.size() + 1];
        int count = 0;
        if (!ranges.isEmpty() && isDense(0, ranges.size())) {
            count = 1;
        } else {
            for (int i = 0; i < ranges.size(); i++) {
                starts[count++] = i;
                while (count > 1 && isDense(starts[count - 2], i + 1)) {
                    count--;
                }
            }
        }
        starts[count] = ranges.size();
        int loose = 0;
        for (int group = 0; group < count; group++) {
            int from = starts[group];
            int to = starts[group + 1];
            if (to - from >= FEWEST_TABLE_RANGES && endOfBitTests(from, to) < to) {
                addLoose(loose, from);
                add(Method.TABLE, from, to);
                loose = to;
            }
        }
        addLoose(loose, ranges.size());
        return clusters;
    }

    private boolean isDense(int from, int to) {
        return spansLessThan(from, to, (long) entriesForComparison * comparisons(from, to));
    }

    private boolean spansLessThan(int from, int to, long limit) {
        return Long.compareUnsigned(ranges.get(to - 1).high() - ranges.get(from).low(), limit) < 0;
    }

    private int comparisons(int from, int to) {
        return comparisonsBefore[to] - comparisonsBefore[from];
    }

    private void addLoose(int start, int limit) {
        int from = start;
        while (from < limit) {
            int to = endOfBitTests(from, limit);
            add(to > from ? Method.BIT_TESTS : Method.RANGE, from, Math.max(to, from + 1));
            from = Math.max(to, from + 1);
        }
    }

    /** The end of the longest run of ranges that bit tests decide more cheaply than comparisons, or {@code from}. */
    private int endOfBitTests(int from, int limit) {
        Set<Integer> targets = new HashSet<>();
        int best = from;
        for (int to = from + 1; to <= limit && spansLessThan(from, to, wordBits); to++) {
            targets.add(ranges.get(to - 1).successor());
            if (targets.size() > MOST_BIT_TEST_TARGETS) {
                break;
            }
            if (comparisons(from, to) > 2 * targets.size()) {
                best = to;
            }
        }
        return best;
    }

    private void add(Method method, int from, int to) {
        List<Range> members = ranges.subList(from, to);
        double weight = 0;
        for (Range range : members) {
            weight += range.weight();
        }
        clusters.add(new Cluster(method, members, weight));
    }
}
