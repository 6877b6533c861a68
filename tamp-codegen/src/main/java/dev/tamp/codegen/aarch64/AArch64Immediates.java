package dev.tamp.codegen.aarch64;

/** Which constants fit the fields of AArch64's instructions. */
final class AArch64Immediates {
    /** The bits of an addition's or an access's unsigned field. */
    static final long FIELD = 0xfff;

    /** What two additions can add between them. */
    static final long TWO_FIELDS = 0xff_ffff;

    private static final long CHUNK = 0xffff;

    private AArch64Immediates() {}

    /** Whether one addition or subtraction adds it. */
    static boolean isArithmetic(long value) {
        long magnitude = Math.abs(value);
        return (magnitude & ~FIELD) == 0 || (magnitude & ~(TWO_FIELDS - FIELD)) == 0;
    }

    /** Whether it is a pattern, repeated across {@code size} bytes, whose ones are neighbours when seen as a ring. */
    static boolean isLogical(long value, int size) {
        long bits = size == Long.BYTES ? value : value << Integer.SIZE | Integer.toUnsignedLong((int) value);
        int period = Long.SIZE;
        while (period > 2 && Long.rotateLeft(bits, period / 2) == bits) {
            period /= 2;
        }
        int edges = Long.bitCount(bits ^ Long.rotateLeft(bits, 1));
        return edges == 2 * (Long.SIZE / period);
    }

    /** Whether a load or store of {@code size} bytes takes the offset, scaled or not. */
    static boolean isOffset(long offset, int size) {
        return isShortOffset(offset) || (offset >= 0 && offset % size == 0 && offset / size <= FIELD);
    }

    /** The part of an offset that such an access takes, leaving if possible what one addition adds. */
    static long nearPart(long offset, int size) {
        return isOffset(offset, size) ? offset : isOffset(offset & FIELD, size) ? offset & FIELD : 0;
    }

    /** Whether it fits the nine signed bits of an unscaled access or of one with write-back. */
    static boolean isShortOffset(long offset) {
        return offset >= -256 && offset < 256;
    }

    /** Whether a pair of two registers of {@code size} bytes takes the offset. */
    static boolean isPairOffset(long offset, int size) {
        return offset % size == 0 && offset / size >= -64 && offset / size < 64;
    }

    /** Whether the float is a sixteenth, from 16 to 31, times a power of two from -3 to 4, or the negation of one. */
    static boolean isFloat(double value) {
        int exponent = Math.getExponent(value);
        return exponent >= -3 && exponent <= 4 && Double.doubleToRawLongBits(value) << Short.SIZE == 0;
    }

    /** The value that one {@code mov} gives and from which the fewest {@code movk} lead to the wanted one. */
    static long seed(long value, int size) {
        if (isLogical(value, size)) {
            return value;
        }
        long zeros = filled(value, 0, size);
        long ones = filled(value, -1, size);
        long best = differingChunks(ones, value, size) < differingChunks(zeros, value, size) ? ones : zeros;
        for (int shift = 0; shift < Long.SIZE && differingChunks(best, value, size) > 1; shift += Short.SIZE) {
            long patched = value ^ ((value ^ Long.rotateLeft(value, Integer.SIZE)) & CHUNK << shift);
            best = isLogical(patched, size) ? patched : best;
        }
        return best;
    }

    /** How many instructions put the value in a register. */
    static int length(long value, int size) {
        return 1 + differingChunks(seed(value, size), value, size);
    }

    static long chunk(long value, int shift) {
        return value >>> shift & CHUNK;
    }

    /** The background, but for the lowest chunk in which the value differs from it. */
    private static long filled(long value, long background, int size) {
        int shift = Long.numberOfTrailingZeros(value ^ background) & -Short.SIZE;
        return shift >= size * Byte.SIZE ? background : background ^ ((value ^ background) & CHUNK << shift);
    }

    private static int differingChunks(long a, long b, int size) {
        int count = 0;
        for (int shift = 0; shift < size * Byte.SIZE; shift += Short.SIZE) {
            count += chunk(a ^ b, shift) == 0 ? 0 : 1;
        }
        return count;
    }
}
