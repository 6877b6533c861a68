package dev.tamp.c.lex;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An integer constant, taken apart. */
public record IntegerSpelling(BigInteger value, boolean isDecimal, boolean isUnsigned, int longs) {
    private static final Set<String> SUFFIXES = Set.of("", "u", "l", "ul", "lu", "ll", "ull", "llu");

    /** No integer type holds a number with more significant digits than this, even in binary. */
    private static final int MOST_DIGITS = 128;

    /** Returns null if the text is no integer constant. */
    public static @Nullable IntegerSpelling parse(String written) {
        String text = written.toLowerCase(Locale.ROOT).replace("'", "");
        int radix = text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : text.startsWith("0") ? 8 : 10;
        int start = radix == 16 || radix == 2 ? 2 : 0;
        int end = start;
        while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) {
            end++;
        }
        String suffix = text.substring(end);
        if (end == start || !SUFFIXES.contains(suffix)) {
            return null;
        }
        while (start < end - 1 && text.charAt(start) == '0') {
            start++;
        }
        BigInteger value = new BigInteger(text.substring(start, Math.min(end, start + MOST_DIGITS)), radix);
        boolean isUnsigned = suffix.contains("u");
        return new IntegerSpelling(value, radix == 10, isUnsigned, suffix.length() - (isUnsigned ? 1 : 0));
    }
}
