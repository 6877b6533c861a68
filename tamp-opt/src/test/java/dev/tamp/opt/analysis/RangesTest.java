package dev.tamp.opt.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.eval.Evaluator;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares ranges of bytes with the sets that they stand for. */
class RangesTest {
    private static final int TRIALS = 3000;

    private final SplittableRandom random = new SplittableRandom(1);

    private Range anyRange() {
        int[] edges = {0, 1, 127, 128, 254, 255, random.nextInt(256), random.nextInt(256)};
        return new Range(Type.I8, edges[random.nextInt(edges.length)], edges[random.nextInt(edges.length)]);
    }

    private static BitSet members(@Nullable Range range) {
        BitSet members = new BitSet();
        for (int i = 0; range != null && i <= range.span(); i++) {
            members.set((int) (range.low() + i) & 0xff);
        }
        return members;
    }

    @Test
    void intersectionsHoldTheCommonValues() {
        for (int trial = 0; trial < TRIALS; trial++) {
            Range first = anyRange();
            Range second = anyRange();
            BitSet common = members(first);
            common.and(members(second));
            assertEquals(!common.isEmpty(), first.overlaps(second));
            Range exact = first.exactIntersection(second);
            assertTrue(exact == null || members(exact).equals(common), first + " " + second);
            common.andNot(members(first.intersection(second)));
            assertTrue(common.isEmpty());
        }
    }

    @Test
    void aDecidedComparisonHoldsForAllValues() {
        List<Opcode> comparisons = Arrays.stream(Opcode.values())
                .filter(opcode -> opcode.kind() == Opcode.Kind.INTEGER_COMPARE)
                .toList();
        int decided = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            Range left = anyRange();
            Range right = anyRange();
            Opcode comparison = comparisons.get(trial % comparisons.size());
            Truth truth = left.compare(comparison, right);
            if (truth != Truth.UNKNOWN) {
                decided++;
                members(left).stream()
                        .forEach(x -> members(right).stream()
                                .forEach(y -> assertEquals(
                                        truth,
                                        Truth.of(Evaluator.holds(
                                                comparison, Constant.of(Type.I8, x), Constant.of(Type.I8, y))))));
            }
        }
        assertTrue(decided > TRIALS / 20);
    }
}
