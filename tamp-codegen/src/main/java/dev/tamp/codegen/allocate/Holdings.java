package dev.tamp.codegen.allocate;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** For each location, the set of the original registers whose current value it is known to hold. */
final class Holdings {
    private static final int[] NOTHING = {};

    /** Sorted, and never changed in place, so that copies of this object can share them. */
    private final int[][] sets;

    Holdings(int locationCount) {
        sets = new int[locationCount][];
        Arrays.fill(sets, NOTHING);
    }

    Holdings(Holdings other) {
        sets = other.sets.clone();
    }

    boolean holds(int location, int register) {
        return Arrays.binarySearch(sets[location], register) >= 0;
    }

    void clear(int location) {
        sets[location] = NOTHING;
    }

    /** Gives {@code destination} those values of {@code source} that {@code fits} accepts, and nothing else. */
    void move(int destination, int source, IntPredicate fits) {
        sets[destination] = filter(sets[source], fits);
    }

    void add(int location, int register) {
        int at = -Arrays.binarySearch(sets[location], register) - 1;
        if (at >= 0) {
            int[] grown = Arrays.copyOf(sets[location], sets[location].length + 1);
            System.arraycopy(grown, at, grown, at + 1, grown.length - at - 1);
            grown[at] = register;
            sets[location] = grown;
        }
    }

    /** The register has a new value, which is nowhere yet. */
    void forget(int register) {
        for (int location = 0; location < sets.length; location++) {
            if (holds(location, register)) {
                sets[location] = filter(sets[location], held -> held != register);
            }
        }
    }

    /** The register {@code copy} now has the value of {@code original}, wherever that is. */
    void equate(int copy, int original) {
        if (copy != original) {
            forget(copy);
            for (int location = 0; location < sets.length; location++) {
                if (holds(location, original)) {
                    add(location, copy);
                }
            }
        }
    }

    /** Keeps only what {@code other} knows too, and says whether that lost anything. */
    boolean meet(Holdings other) {
        boolean changed = false;
        for (int i = 0; i < sets.length; i++) {
            int location = i;
            int[] common = filter(sets[location], register -> other.holds(location, register));
            changed |= common.length < sets[location].length;
            sets[location] = common;
        }
        return changed;
    }

    private static int[] filter(int[] set, IntPredicate kept) {
        int count = 0;
        for (int register : set) {
            count += kept.test(register) ? 1 : 0;
        }
        return count == set.length ? set : Arrays.stream(set).filter(kept).toArray();
    }
}
