package dev.tamp.c.source;

/** Searches in ascending arrays that may repeat a value, which {@code Arrays.binarySearch} leaves unspecified. */
final class SortedInts {
    private SortedInts() {}

    /** The last index below {@code count} whose value is at most {@code key}, or 0 if there is none. */
    static int floorIndex(int[] values, int count, int key) {
        int low = 0;
        for (int span = count; span > 1; span -= span >>> 1) {
            int middle = low + (span >>> 1);
            low = values[middle] <= key ? middle : low;
        }
        return low;
    }
}
