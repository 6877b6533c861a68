package dev.tamp.opt.analysis;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * The integers {@code low}, {@code low + 1}, ... {@code low + span} of a type of at most 64 bits, wrapping at its
 * width. It serves signed and unsigned comparisons alike, and is never empty.
 */
public record Range(Type type, long low, long span) {
    public Range {
        low = type.wrap(low);
        span &= type.mask();
    }

    /** Whether values of this type have ranges. */
    public static boolean supports(Type type) {
        return type != Type.VOID && type.compareTo(Type.I64) <= 0;
    }

    public static Range full(Type type) {
        return new Range(type, 0, -1);
    }

    public static Range single(Type type, long value) {
        return new Range(type, value, 0);
    }

    public static Range between(Type type, long first, long last) {
        return new Range(type, first, last - first);
    }

    public static long signedMinimum(Type type) {
        return -1L << (type.bits() - 1);
    }

    /** The values that stand in the relation to at least one value of {@code other}; null if there are none. */
    public static @Nullable Range satisfying(Opcode comparison, Range other) {
        Type type = other.type;
        boolean signed = comparison.isSignedComparison();
        long least = signed ? signedMinimum(type) : 0;
        long greatest = type.wrap(least - 1);
        return switch (comparison) {
            case EQ -> other;
            case NE -> other.isSingle() ? other.complement() : full(type);
            case SLE, ULE -> between(type, least, other.maximum(signed));
            case SGE, UGE -> between(type, other.minimum(signed), greatest);
            case SLT, ULT -> other.maximum(signed) == least ? null : between(type, least, other.maximum(signed) - 1);
            case SGT, UGT ->
                other.minimum(signed) == greatest ? null : between(type, other.minimum(signed) + 1, greatest);
            default -> throw new IllegalArgumentException(comparison + " compares no integers");
        };
    }

    /** The result of comparing any value of this range with any of {@code other}, if it is always the same. */
    public Truth compare(Opcode comparison, Range other) {
        if (!overlaps(satisfying(comparison, other))) {
            return Truth.FALSE;
        }
        return overlaps(satisfying(comparison.negated(), other)) ? Truth.UNKNOWN : Truth.TRUE;
    }

    public boolean isSingle() {
        return span == 0;
    }

    public boolean isFull() {
        return span == type.mask();
    }

    public long high() {
        return type.wrap(low + span);
    }

    /** The least value, in canonical form. */
    public long minimum(boolean signed) {
        long least = signed ? signedMinimum(type) : 0;
        return contains(least) ? least : low;
    }

    public long maximum(boolean signed) {
        long greatest = signed ? ~signedMinimum(type) : type.wrap(-1);
        return contains(greatest) ? greatest : high();
    }

    public boolean contains(long value) {
        return Long.compareUnsigned((value - low) & type.mask(), span) <= 0;
    }

    public boolean overlaps(@Nullable Range other) {
        return other != null && (contains(other.low) || other.contains(low));
    }

    public @Nullable Range complement() {
        return isFull() ? null : between(type, high() + 1, low - 1);
    }

    public Range plus(long amount) {
        return new Range(type, low + amount, span);
    }

    /** The same values, extended to a wider type. */
    public Range extended(Type wider, boolean signed) {
        long mask = signed ? -1 : type.mask();
        return between(wider, minimum(signed) & mask, maximum(signed) & mask);
    }

    /** The values in both ranges; null if there are none, or if they form two runs. */
    public @Nullable Range exactIntersection(Range other) {
        if (isFull() || other.isFull()) {
            return isFull() ? other : this;
        }
        if (low != other.low && contains(other.low) == other.contains(low)) {
            return null;
        }
        Range first = contains(other.low) ? this : other;
        Range second = contains(other.low) ? other : this;
        long rest = (first.high() - second.low) & type.mask();
        return Long.compareUnsigned(second.span, rest) <= 0 ? second : new Range(type, second.low, rest);
    }

    /** A range that holds at least the values in both. */
    public Range intersection(Range other) {
        Range exact = exactIntersection(other);
        return exact != null ? exact : Long.compareUnsigned(span, other.span) <= 0 ? this : other;
    }
}
