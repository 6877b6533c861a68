package dev.tamp.ir.eval;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import java.math.BigInteger;

/** A float taken apart. A finite one is {@code significand * 2^exponent}; a NaN's significand is its fraction. */
record Unpacked(Kind kind, boolean negative, BigInteger significand, int exponent) {
    enum Kind {
        FINITE,
        INFINITE,
        NAN
    }

    static Unpacked of(Constant number) {
        return FloatFormat.of(number.type()).unpack(number);
    }

    static Unpacked finite(boolean negative, BigInteger significand, int exponent) {
        return new Unpacked(Kind.FINITE, negative, significand, significand.signum() == 0 ? 0 : exponent);
    }

    boolean isNaN() {
        return kind == Kind.NAN;
    }

    boolean isInfinite() {
        return kind == Kind.INFINITE;
    }

    boolean isZero() {
        return kind == Kind.FINITE && significand.signum() == 0;
    }

    /** The number in units of {@code 2^unit}, rounded toward zero. */
    BigInteger inUnitsOf(int unit) {
        BigInteger magnitude = significand.shiftLeft(exponent - unit);
        return negative ? magnitude.negate() : magnitude;
    }

    /** The whole part; for an infinity, a number beyond every integer type. */
    BigInteger truncated() {
        return (isInfinite() ? finite(negative, BigInteger.ONE, Type.I128.bits()) : this).inUnitsOf(0);
    }
}
