package dev.tamp.c.lex;

import dev.tamp.c.source.Diagnostics;
import dev.tamp.c.source.Warning;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/** The little-endian code units of string literals or a character constant. Narrow ones keep the bytes of the source; wide ones read UTF-8. */
public final class CodeUnits {
    private static final String ESCAPES = "abefnrtvE";
    private static final String ESCAPED = "\u0007\b\u001b\f\n\r\t\u000b\u001b";

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final int size;
    private final Diagnostics diagnostics;
    private long last;

    public CodeUnits(int size, Diagnostics diagnostics) {
        this.size = size;
        this.diagnostics = diagnostics;
    }

    public static String prefixOf(Token token) {
        int quote = token.start();
        while (token.bytes()[quote] != '"' && token.bytes()[quote] != '\'') {
            quote++;
        }
        return new String(token.bytes(), token.start(), quote - token.start(), StandardCharsets.ISO_8859_1);
    }

    /** Adds what stands between the quotes. */
    public void decode(Token token) {
        int start = token.start() + prefixOf(token).length() + 1;
        String text = new String(
                token.bytes(),
                start,
                token.end() - 1 - start,
                size == 1 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (character == '\\' && at < text.length()) {
                at = escape(text, at, token.location());
            } else if (size == 1) {
                add(character);
            } else {
                encode(character);
            }
        }
    }

    /** Decodes what follows a backslash, and returns where it ends. */
    private int escape(String text, int at, int location) {
        char letter = text.charAt(at);
        boolean isOctal = letter >= '0' && letter <= '7';
        if (!isOctal && "xuU".indexOf(letter) < 0) {
            if (ESCAPES.indexOf(letter) < 0 && "\\'\"?".indexOf(letter) < 0) {
                diagnostics.warning(Warning.GENERAL, location, "unknown escape sequence '\\" + letter + "'");
            }
            add(ESCAPES.indexOf(letter) >= 0 ? ESCAPED.charAt(ESCAPES.indexOf(letter)) : letter);
            return at + 1;
        }
        int radix = isOctal ? 8 : 16;
        int start = isOctal ? at : at + 1;
        int most = isOctal ? 3 : letter == 'u' ? 4 : letter == 'U' ? 8 : text.length();
        int end = start;
        long value = 0;
        for (; end < text.length() && end - start < most && Character.digit(text.charAt(end), radix) >= 0; end++) {
            value = value * radix + Character.digit(text.charAt(end), radix);
        }
        boolean isUniversal = letter == 'u' || letter == 'U';
        if (end == start || (isUniversal && (end - start < most || value > Character.MAX_CODE_POINT))) {
            diagnostics.error(location, "invalid escape sequence '\\" + text.substring(at, end) + "'");
        } else if (isUniversal) {
            encode((int) value);
        } else {
            add(value);
        }
        return end;
    }

    public void add(long unit) {
        last = unit;
        for (int i = 0; i < size; i++) {
            bytes.write((int) (unit >> (i * Byte.SIZE)));
        }
    }

    private void encode(int codePoint) {
        if (size == 1) {
            for (byte unit : Character.toString(codePoint).getBytes(StandardCharsets.UTF_8)) {
                add(unit);
            }
        } else if (size == Short.BYTES) {
            Character.toString(codePoint).chars().forEach(this::add);
        } else {
            add(codePoint);
        }
    }

    public int count() {
        return bytes.size() / size;
    }

    public byte[] bytes() {
        return bytes.toByteArray();
    }

    /** The value as a character constant: several narrow units make one {@code int}, and of wide ones the last counts. */
    public long characterValue(boolean isSigned) {
        if (size == 1 && count() > 1) {
            return new BigInteger(1, bytes()).intValue();
        }
        int unused = Long.SIZE - size * Byte.SIZE;
        return isSigned ? last << unused >> unused : last << unused >>> unused;
    }
}
