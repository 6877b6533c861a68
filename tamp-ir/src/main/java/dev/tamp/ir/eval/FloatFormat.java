package dev.tamp.ir.eval;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import java.math.BigInteger;

/** The binary floating-point encodings, and rounding into them. */
enum FloatFormat {
    SINGLE(Type.F32, 24, 8),
    DOUBLE(Type.F64, 53, 11),
    EXTENDED(Type.F80, 64, 15),
    QUAD(Type.F128, 113, 15);

    private final Type type;
    private final int precision;
    private final int exponentBits;

    FloatFormat(Type type, int precision, int exponentBits) {
        this.type = type;
        this.precision = precision;
        this.exponentBits = exponentBits;
    }

    static FloatFormat of(Type type) {
        return switch (type) {
            case F32 -> SINGLE;
            case F64 -> DOUBLE;
            case F80 -> EXTENDED;
            case F128 -> QUAD;
            default -> throw new IllegalArgumentException(type + " is not a float type");
        };
    }

    static BigInteger lowBits(BigInteger number, int count) {
        return number.subtract(number.shiftRight(count).shiftLeft(count));
    }

    /** The bits of the significand, counting the leading one. */
    int precision() {
        return precision;
    }

    /** The place of the bit that makes a NaN quiet; the payload lies below it. */
    int quietBit() {
        return precision - 2;
    }

    /** Only the extended format stores the leading one. */
    private int storedBits() {
        return type.bits() - 1 - exponentBits;
    }

    /** The exponent field of infinities and NaNs. */
    private int specialField() {
        return (1 << exponentBits) - 1;
    }

    /** The weight of a subnormal's last bit. */
    private int leastExponent() {
        return 2 - specialField() / 2 - precision;
    }

    Unpacked unpack(Constant number) {
        BigInteger bits = number.toBigInteger(false);
        boolean negative = SoftFloat.isNegative(number);
        int field = bits.shiftRight(storedBits()).intValue() & specialField();
        BigInteger significand = lowBits(bits, storedBits());
        if (field == 0) {
            return Unpacked.finite(negative, significand, leastExponent());
        }
        if (this == EXTENDED && !significand.testBit(precision - 1)) {
            // The x87 rejects an operand that lacks its leading one.
            return new Unpacked(Unpacked.Kind.NAN, negative, BigInteger.ZERO, 0);
        }
        if (field != specialField()) {
            return Unpacked.finite(negative, significand.setBit(precision - 1), leastExponent() + field - 1);
        }
        BigInteger fraction = significand.clearBit(precision - 1);
        return new Unpacked(fraction.signum() == 0 ? Unpacked.Kind.INFINITE : Unpacked.Kind.NAN, negative, fraction, 0);
    }

    /** The nearest number to {@code magnitude * 2^exponent}, or of two the even one. */
    Constant round(boolean negative, BigInteger magnitude, int exponent) {
        int lastBit = Math.max(exponent + magnitude.bitLength() - precision, leastExponent());
        int dropped = lastBit - exponent;
        BigInteger significand = magnitude.shiftRight(dropped);
        if (dropped > 0
                && magnitude.testBit(dropped - 1)
                && (significand.testBit(0) || magnitude.getLowestSetBit() < dropped - 1)) {
            significand = significand.add(BigInteger.ONE);
        }
        if (significand.bitLength() > precision) {
            significand = significand.shiftRight(1);
            lastBit++;
        }
        int field = significand.bitLength() < precision ? 0 : lastBit - leastExponent() + 1;
        return field >= specialField() ? infinity(negative) : pack(negative, field, significand);
    }

    /** The nearest number to {@code dividend / divisor * 2^exponent}. */
    Constant roundQuotient(boolean negative, BigInteger dividend, BigInteger divisor, int exponent) {
        int scale = Math.max(0, precision + 2 + divisor.bitLength() - dividend.bitLength());
        return roundWithRemainder(negative, dividend.shiftLeft(scale).divideAndRemainder(divisor), exponent - scale);
    }

    /** Rounds a truncated result that has more bits than the format, given with what it left over. */
    Constant roundWithRemainder(boolean negative, BigInteger[] resultAndRemainder, int exponent) {
        BigInteger doubled = resultAndRemainder[0].shiftLeft(1);
        return round(negative, resultAndRemainder[1].signum() == 0 ? doubled : doubled.setBit(0), exponent - 1);
    }

    Constant zero(boolean negative) {
        return pack(negative, 0, BigInteger.ZERO);
    }

    Constant infinity(boolean negative) {
        return nan(negative, BigInteger.ZERO);
    }

    /** The NaN whose bits below the leading one are {@code fraction}. */
    Constant nan(boolean negative, BigInteger fraction) {
        return pack(negative, specialField(), fraction.setBit(precision - 1));
    }

    private Constant pack(boolean negative, int field, BigInteger significand) {
        BigInteger signAndField = BigInteger.valueOf(negative ? field | (1 << exponentBits) : field);
        return Constant.of(type, signAndField.shiftLeft(storedBits()).or(significand.clearBit(storedBits())));
    }
}
