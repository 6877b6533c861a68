package dev.tamp.ir.eval;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import java.math.BigInteger;

/**
 * IEEE 754 arithmetic for every float type, independent of the host's. Each result is computed exactly and rounded
 * once, to nearest. An operation on NaNs gives the first of them, made quiet; an invalid one gives the positive quiet
 * NaN. See {@link FloatText} for literals.
 */
public final class SoftFloat {
    /** How two floats compare. */
    public enum Order {
        LESS,
        EQUAL,
        GREATER,
        UNORDERED
    }

    private SoftFloat() {}

    public static Constant infinity(Type type, boolean negative) {
        return FloatFormat.of(type).infinity(negative);
    }

    /** The positive quiet NaN without a payload. */
    public static Constant nan(Type type) {
        return nan(type, true, BigInteger.ZERO);
    }

    /** The positive NaN with the low bits of {@code payload}. A signaling one that would have none gets the top bit. */
    public static Constant nan(Type type, boolean quiet, BigInteger payload) {
        FloatFormat format = FloatFormat.of(type);
        BigInteger fraction = FloatFormat.lowBits(payload, format.quietBit());
        if (quiet) {
            return format.nan(false, fraction.setBit(format.quietBit()));
        }
        return format.nan(false, fraction.signum() == 0 ? fraction.setBit(format.quietBit() - 1) : fraction);
    }

    public static boolean isNaN(Constant number) {
        return Unpacked.of(number).isNaN();
    }

    public static boolean isInfinite(Constant number) {
        return Unpacked.of(number).isInfinite();
    }

    /** Whether it is a zero of either sign. */
    public static boolean isZero(Constant number) {
        return number.isZero() || negate(number).isZero();
    }

    /** Whether it is finite, and neither zero nor subnormal. */
    public static boolean isNormal(Constant number) {
        Unpacked parts = Unpacked.of(number);
        return parts.kind() == Unpacked.Kind.FINITE
                && parts.significand().bitLength()
                        == FloatFormat.of(number.type()).precision();
    }

    /** Whether the sign bit is set, as it is in -0. */
    public static boolean isNegative(Constant number) {
        return ((number.type().bits() > Long.SIZE ? number.high() : number.low()) & signBit(number)) != 0;
    }

    public static Constant negate(Constant number) {
        return number.type().bits() > Long.SIZE
                ? new Constant(number.type(), number.low(), number.high() ^ signBit(number))
                : Constant.of(number.type(), number.low() ^ signBit(number));
    }

    /** The sign bit within the half that holds it. */
    private static long signBit(Constant number) {
        return 1L << ((number.type().bits() - 1) % Long.SIZE);
    }

    public static Constant add(Constant left, Constant right) {
        Unpacked first = Unpacked.of(left);
        Unpacked second = Unpacked.of(right);
        if (first.isNaN() || second.isNaN()) {
            return quieted(first.isNaN() ? left : right);
        }
        if (first.isInfinite() && second.isInfinite() && first.negative() != second.negative()) {
            return nan(left.type());
        }
        if (first.isInfinite() || second.isInfinite()) {
            return first.isInfinite() ? left : right;
        }
        int unit = Math.min(first.exponent(), second.exponent());
        BigInteger sum = first.inUnitsOf(unit).add(second.inUnitsOf(unit));
        boolean negative = sum.signum() < 0 || (first.negative() && second.negative());
        return FloatFormat.of(left.type()).round(negative, sum.abs(), unit);
    }

    public static Constant subtract(Constant left, Constant right) {
        return add(left, isNaN(right) ? right : negate(right));
    }

    public static Constant multiply(Constant left, Constant right) {
        Unpacked first = Unpacked.of(left);
        Unpacked second = Unpacked.of(right);
        if (first.isNaN() || second.isNaN()) {
            return quieted(first.isNaN() ? left : right);
        }
        FloatFormat format = FloatFormat.of(left.type());
        boolean negative = first.negative() != second.negative();
        if (first.isInfinite() || second.isInfinite()) {
            return first.isZero() || second.isZero() ? nan(left.type()) : format.infinity(negative);
        }
        BigInteger product = first.significand().multiply(second.significand());
        return format.round(negative, product, first.exponent() + second.exponent());
    }

    public static Constant divide(Constant left, Constant right) {
        Unpacked dividend = Unpacked.of(left);
        Unpacked divisor = Unpacked.of(right);
        if (dividend.isNaN() || divisor.isNaN()) {
            return quieted(dividend.isNaN() ? left : right);
        }
        FloatFormat format = FloatFormat.of(left.type());
        boolean negative = dividend.negative() != divisor.negative();
        if (dividend.isInfinite() || divisor.isZero()) {
            return divisor.isInfinite() || dividend.isZero() ? nan(left.type()) : format.infinity(negative);
        }
        if (divisor.isInfinite()) {
            return format.zero(negative);
        }
        int exponent = dividend.exponent() - divisor.exponent();
        return format.roundQuotient(negative, dividend.significand(), divisor.significand(), exponent);
    }

    public static Constant squareRoot(Constant number) {
        Unpacked parts = Unpacked.of(number);
        if (parts.isNaN()) {
            return quieted(number);
        }
        if (parts.negative() && !parts.isZero()) {
            return nan(number.type());
        }
        if (parts.isZero() || parts.isInfinite()) {
            return number;
        }
        FloatFormat format = FloatFormat.of(number.type());
        int rootUnit = (parts.exponent() >> 1) - format.precision() - 2;
        return format.roundWithRemainder(false, parts.inUnitsOf(2 * rootUnit).sqrtAndRemainder(), rootUnit);
    }

    public static Order compare(Constant left, Constant right) {
        Unpacked first = Unpacked.of(left);
        Unpacked second = Unpacked.of(right);
        if (first.isNaN() || second.isNaN()) {
            return Order.UNORDERED;
        }
        int unit = Math.min(first.exponent(), second.exponent());
        int order = first.isInfinite() || second.isInfinite()
                ? Integer.compare(signIfInfinite(first), signIfInfinite(second))
                : first.inUnitsOf(unit).compareTo(second.inUnitsOf(unit));
        return order < 0 ? Order.LESS : order == 0 ? Order.EQUAL : Order.GREATER;
    }

    private static int signIfInfinite(Unpacked number) {
        return !number.isInfinite() ? 0 : number.negative() ? -1 : 1;
    }

    /** The nearest float of another type. A NaN becomes quiet and keeps the top of its payload. */
    public static Constant convert(Type type, Constant number) {
        FloatFormat format = FloatFormat.of(type);
        Unpacked parts = Unpacked.of(number);
        int addedBits = format.precision() - FloatFormat.of(number.type()).precision();
        return switch (parts.kind()) {
            case FINITE -> format.round(parts.negative(), parts.significand(), parts.exponent());
            case INFINITE -> format.infinity(parts.negative());
            case NAN ->
                format.nan(
                        parts.negative(),
                        parts.significand().shiftLeft(addedBits).setBit(format.quietBit()));
        };
    }

    /** The float nearest to an integer. */
    public static Constant fromInteger(Type type, BigInteger integer) {
        return FloatFormat.of(type).round(integer.signum() < 0, integer.abs(), 0);
    }

    private static Constant quieted(Constant nan) {
        return convert(nan.type(), nan);
    }
}
