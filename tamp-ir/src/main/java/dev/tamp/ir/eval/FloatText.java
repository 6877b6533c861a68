package dev.tamp.ir.eval;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes floats of every type, exactly. */
public final class FloatText {
    private static final Pattern DECIMAL = Pattern.compile("(?=\\.?\\d)(\\d*+)\\.?+(\\d*+)(?:[eE]([-+]?\\d++))?");
    private static final Pattern HEXADECIMAL =
            Pattern.compile("0[xX](?=\\.?\\p{XDigit})(\\p{XDigit}*+)\\.?+(\\p{XDigit}*+)(?:[pP]([-+]?\\d++))?");
    private static final Pattern NAN = Pattern.compile("(s?)nan(?:\\(0x(\\p{XDigit}{1,32})\\))?");

    /** No midpoint of two floats has this many digits, so all that matters of any more is that they exist. */
    private static final int DECISIVE_DIGITS = 11_600;

    /** Every format overflows above 10 to this power, and gives zero below its reciprocal. */
    private static final int DECIMAL_RANGE = 5_000;

    /** The same for powers of 2, with room for {@link #DECISIVE_DIGITS} hexadecimal digits. */
    private static final int BINARY_RANGE = 100_000;

    /** More than the shortest form of any float has. */
    private static final int AMPLE_DIGITS = 40;

    private FloatText() {}

    /**
     * The float nearest to a literal: a sign if any, then a decimal or hexadecimal number as in C but without a suffix,
     * {@code inf}, {@code nan}, or {@code nan(0x1f)} or {@code snan(0x1f)} with a payload.
     *
     * @throws NumberFormatException if the text is none of these
     */
    public static Constant parse(Type type, String text) {
        boolean negative = text.startsWith("-");
        Constant magnitude = parseMagnitude(type, negative || text.startsWith("+") ? text.substring(1) : text);
        return negative ? SoftFloat.negate(magnitude) : magnitude;
    }

    private static Constant parseMagnitude(Type type, String text) {
        Matcher match = DECIMAL.matcher(text);
        if (match.matches()) {
            return parseNumber(FloatFormat.of(type), match, 10);
        }
        if (match.usePattern(HEXADECIMAL).matches()) {
            return parseNumber(FloatFormat.of(type), match, 16);
        }
        if (match.usePattern(NAN).matches()) {
            BigInteger payload = match.group(2) == null ? BigInteger.ZERO : new BigInteger(match.group(2), 16);
            return SoftFloat.nan(type, match.group(1).isEmpty(), payload);
        }
        if (text.equals("inf")) {
            return SoftFloat.infinity(type, false);
        }
        throw new NumberFormatException("not a floating-point number: " + text);
    }

    private static Constant parseNumber(FloatFormat format, Matcher match, int radix) {
        String allDigits = match.group(1) + match.group(2);
        int start = 0;
        int end = allDigits.length();
        while (start < end && allDigits.charAt(start) == '0') {
            start++;
        }
        if (start == end) {
            return format.zero(false);
        }
        while (allDigits.charAt(end - 1) == '0') {
            end--;
        }
        String digits = end - start <= DECISIVE_DIGITS
                ? allDigits.substring(start, end)
                : allDigits.substring(start, start + DECISIVE_DIGITS) + "1";
        BigInteger significand = new BigInteger(digits, radix);
        long lastDigitPlace = (long) match.group(1).length() - start - digits.length();
        // A double holds every exponent that matters exactly, and reads any number of digits.
        long written = match.group(3) == null ? 0 : (long) Math.clamp(Double.parseDouble(match.group(3)), -1e15, 1e15);
        if (radix == 16) {
            return format.round(
                    false, significand, Math.clamp(written + 4 * lastDigitPlace, -BINARY_RANGE, BINARY_RANGE));
        }
        int exponent = Math.clamp(written + lastDigitPlace, -DECIMAL_RANGE - digits.length(), DECIMAL_RANGE);
        BigInteger power = BigInteger.valueOf(5).pow(Math.abs(exponent));
        return exponent >= 0
                ? format.round(false, significand.multiply(power), exponent)
                : format.roundQuotient(false, significand, power, exponent);
    }

    /**
     * The float's value rounded to the fewest digits that {@link #parse} reads back to it. Only the encodings that the
     * x87 never produces do not come back.
     */
    public static String toString(Constant number) {
        Unpacked parts = Unpacked.of(number);
        String magnitude = switch (parts.kind()) {
            case FINITE -> parts.isZero() ? "0.0" : shortestDecimal(parts, number.type());
            case INFINITE -> "inf";
            case NAN -> nanText(parts.significand(), FloatFormat.of(number.type()));
        };
        return parts.negative() ? "-" + magnitude : magnitude;
    }

    /** The exact value of a finite float. */
    public static BigDecimal toBigDecimal(Constant number) {
        Unpacked parts = Unpacked.of(number);
        return parts.negative() ? magnitude(parts).negate() : magnitude(parts);
    }

    private static BigDecimal magnitude(Unpacked parts) {
        int exponent = parts.exponent();
        return exponent >= 0
                ? new BigDecimal(parts.significand().shiftLeft(exponent))
                : new BigDecimal(
                        parts.significand().multiply(BigInteger.valueOf(5).pow(-exponent)), -exponent);
    }

    private static String shortestDecimal(Unpacked parts, Type type) {
        Constant wanted = FloatFormat.of(type).round(false, parts.significand(), parts.exponent());
        BigDecimal ample = magnitude(parts).round(new MathContext(AMPLE_DIGITS, RoundingMode.DOWN));
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = ample.round(new MathContext(digits)).stripTrailingZeros();
            String text = rounded.scale() <= 0 && rounded.precision() - rounded.scale() <= 16
                    ? rounded.toPlainString() + ".0"
                    : rounded.toString().toLowerCase(Locale.ROOT);
            if (parse(type, text).equals(wanted)) {
                return text;
            }
        }
    }

    private static String nanText(BigInteger fraction, FloatFormat format) {
        BigInteger payload = fraction.clearBit(format.quietBit());
        String name = fraction.testBit(format.quietBit()) ? "nan" : "snan";
        return payload.signum() == 0 ? name : name + "(0x" + payload.toString(16) + ")";
    }
}
