package dev.tamp.codegen.allocate;

import java.util.Arrays;

/** Sets of {@link Positions}, as ascending arrays of half-open ranges that do not touch: from, to, from, to. */
final class Ranges {
    private Ranges() {}

    /** Appends a range that starts no earlier than the last one, joining the two if they touch. */
    static void append(IntList ranges, int from, int to) {
        if (from >= to) {
            return;
        }
        if (!ranges.isEmpty() && ranges.last() >= from) {
            ranges.set(ranges.size() - 1, Math.max(ranges.last(), to));
        } else {
            ranges.add(from);
            ranges.add(to);
        }
    }

    static int length(int[] ranges) {
        int length = 0;
        for (int i = 0; i < ranges.length; i += 2) {
            length += ranges[i + 1] - ranges[i];
        }
        return length;
    }

    /** How many bounds lie at or below the position: an odd number if the position is in the set. */
    private static int rank(int[] ranges, int position) {
        int found = Arrays.binarySearch(ranges, position);
        return found >= 0 ? found + 1 : -found - 1;
    }

    static boolean contains(int[] ranges, int position) {
        return rank(ranges, position) % 2 == 1;
    }

    /** The end of the range that contains the position. */
    static int endOfRangeAt(int[] ranges, int position) {
        return ranges[rank(ranges, position)];
    }

    static boolean overlap(int[] a, int[] b) {
        if (a.length > b.length) {
            return overlap(b, a);
        }
        for (int i = 0; i < a.length; i += 2) {
            int rank = rank(b, a[i]);
            if (rank % 2 == 1 || (rank < b.length && b[rank] < a[i + 1])) {
                return true;
            }
        }
        return false;
    }

    /** The union of two sets that do not overlap, in time that is mostly that of copying the larger. */
    static int[] union(int[] a, int[] b) {
        if (a.length > b.length) {
            return union(b, a);
        }
        int[] union = new int[a.length + b.length];
        int size = 0;
        int taken = 0;
        for (int i = 0; i < a.length; i += 2) {
            int rank = rank(b, a[i]);
            size = appendRun(union, size, b, taken, rank);
            size = appendRun(union, size, a, i, i + 2);
            taken = rank;
        }
        size = appendRun(union, size, b, taken, b.length);
        return size == union.length ? union : Arrays.copyOf(union, size);
    }

    private static int appendRun(int[] into, int size, int[] run, int from, int to) {
        int joint = from < to && size > 0 && into[size - 1] == run[from] ? 1 : 0;
        System.arraycopy(run, from + joint, into, size - joint, to - from - joint);
        return size + to - from - 2 * joint;
    }

    /** The positions of {@code whole} that are not in {@code part}, which is a subset of it. */
    static int[] difference(int[] whole, int[] part) {
        IntList rest = new IntList();
        int p = 0;
        for (int i = 0; i < whole.length; i += 2) {
            int from = whole[i];
            for (; p < part.length && part[p] < whole[i + 1]; p += 2) {
                append(rest, from, part[p]);
                from = part[p + 1];
            }
            append(rest, from, whole[i + 1]);
        }
        return rest.toArray();
    }
}
