package dev.tamp.codegen.aarch64;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AArch64ImmediatesTest {
    /** Every value that the encoding can stand for: a run of ones, rotated, in each element. */
    private static Set<Long> logicalImmediates() {
        Set<Long> all = new HashSet<>();
        for (int period = 2; period <= Long.SIZE; period *= 2) {
            for (int ones = 1; ones < period; ones++) {
                long pattern = 0;
                for (int at = 0; at < Long.SIZE; at += period) {
                    pattern |= ((1L << ones) - 1) << at;
                }
                for (int rotation = 0; rotation < period; rotation++) {
                    all.add(Long.rotateRight(pattern, rotation));
                }
            }
        }
        return all;
    }

    @Test
    void logicalImmediatesAreThoseOfTheEncoding() {
        Set<Long> all = logicalImmediates();
        assertEquals(5334, all.size());
        for (long value : all) {
            assertTrue(AArch64Immediates.isLogical(value, Long.BYTES));
            for (int bit = 0; bit < Long.SIZE; bit++) {
                long neighbour = value ^ (1L << bit);
                assertEquals(all.contains(neighbour), AArch64Immediates.isLogical(neighbour, Long.BYTES));
            }
        }
        assertFalse(AArch64Immediates.isLogical(0xffff_ffffL, Integer.BYTES));
        assertTrue(AArch64Immediates.isLogical(0xf000_000fL, Integer.BYTES));
    }

    @Test
    void oneMoveGivesEachSeed() {
        Set<Long> logical = logicalImmediates();
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            long[] chunks = {0, 0xffff, 0x0ff0, random.nextInt(1 << Short.SIZE)};
            long value = 0;
            for (int shift = 0; shift < Long.SIZE; shift += Short.SIZE) {
                value |= chunks[random.nextInt(chunks.length)] << shift;
            }
            long seed = AArch64Immediates.seed(value, Long.BYTES);
            assertTrue(logical.contains(seed) || hasOneChunk(seed) || hasOneChunk(~seed), Long.toHexString(value));
        }
    }

    private static boolean hasOneChunk(long value) {
        return value >>> (Long.numberOfTrailingZeros(value) & -Short.SIZE) >>> Short.SIZE == 0;
    }

    @Test
    void constantsTakeFewInstructions() {
        assertEquals(1, AArch64Immediates.length(0, Long.BYTES));
        assertEquals(1, AArch64Immediates.length(-0x1235, Long.BYTES));
        assertEquals(2, AArch64Immediates.length(0x1234_5678, Integer.BYTES));
        assertEquals(2, AArch64Immediates.length(0xaaaa_aaaa_aaaa_aaabL, Long.BYTES));
        assertEquals(4, AArch64Immediates.length(0x1234_5678_9abc_def0L, Long.BYTES));
    }

    @Test
    void floatImmediatesHaveFourBitsOfFraction() {
        assertTrue(AArch64Immediates.isFloat(0.125));
        assertTrue(AArch64Immediates.isFloat(-31));
        assertFalse(AArch64Immediates.isFloat(32));
        assertFalse(AArch64Immediates.isFloat(1 + 1.0 / 32));
        assertFalse(AArch64Immediates.isFloat(Double.NaN));
    }
}
