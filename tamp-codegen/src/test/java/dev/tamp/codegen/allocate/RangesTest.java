package dev.tamp.codegen.allocate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compares the arithmetic of ranges with that of bit sets. */
class RangesTest {
    private static final int POSITIONS = 300;

    @Test
    void agreesWithBitSets() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            BitSet first = randomSet(random);
            BitSet second = randomSet(random);
            assertThat(Ranges.overlap(ranges(first), ranges(second))).isEqualTo(first.intersects(second));
            assertThat(Ranges.length(ranges(first))).isEqualTo(first.cardinality());
            int position = random.nextInt(POSITIONS);
            assertThat(Ranges.contains(ranges(first), position)).isEqualTo(first.get(position));

            second.andNot(first);
            BitSet both = (BitSet) first.clone();
            both.or(second);
            assertThat(Ranges.union(ranges(first), ranges(second))).isEqualTo(ranges(both));
            assertThat(Ranges.difference(ranges(both), ranges(first))).isEqualTo(ranges(second));
        }
    }

    @Test
    void occupancyFindsTheFirstAndLastTakenPositions() {
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            BitSet taken = randomSet(random);
            Occupancy occupancy = new Occupancy(2 * POSITIONS);
            int[] ranges = ranges(taken);
            for (int i = 0; i < ranges.length; i += 2) {
                occupancy.fix(ranges[i], ranges[i + 1]);
            }
            int from = random.nextInt(POSITIONS);
            int to = from + 1 + random.nextInt(POSITIONS);
            boolean any = !taken.get(from, to).isEmpty();
            assertThat(occupancy.firstBusy(from, to)).isEqualTo(any ? taken.nextSetBit(from) : Occupancy.NOWHERE);
            assertThat(occupancy.lastBusy(from, to)).isEqualTo(any ? taken.previousSetBit(to - 1) : Occupancy.NOWHERE);
        }
    }

    private static BitSet randomSet(Random random) {
        BitSet set = new BitSet();
        for (int count = random.nextInt(8); count > 0; count--) {
            int from = random.nextInt(POSITIONS);
            set.set(from, from + 1 + random.nextInt(random.nextBoolean() ? 4 : 80));
        }
        return set;
    }

    private static int[] ranges(BitSet set) {
        IntList ranges = new IntList();
        set.stream().forEach(position -> Ranges.append(ranges, position, position + 1));
        return ranges.toArray();
    }
}
