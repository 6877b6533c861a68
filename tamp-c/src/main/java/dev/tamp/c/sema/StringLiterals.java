package dev.tamp.c.sema;

import dev.tamp.c.Standard;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.lex.Token;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.IntegerType;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Decodes string literals and character constants. Plain ones keep the bytes of the source; wide ones read UTF-8. */
public final class StringLiterals {
    private static final String ESCAPES = "abefnrtvE";
    private static final String ESCAPED = "\u0007\b\u001b\f\n\r\t\u000b\u001b";

    private final Sema sema;

    StringLiterals(Sema sema) {
        this.sema = sema;
    }

    public Place.StringLiteral string(List<Token> pieces) {
        String prefix = "";
        for (Token piece : pieces) {
            String own = prefixOf(piece);
            if (!own.isEmpty() && !prefix.isEmpty() && !own.equals(prefix)) {
                sema.error(piece.location(), "strings of different kinds cannot be joined");
            }
            prefix = own.isEmpty() ? prefix : own;
        }
        IntegerType unit = unitType(prefix);
        Units units = new Units((int) unit.size());
        pieces.forEach(piece -> decode(piece, units));
        units.add(0);
        return literal(units.bytes.toByteArray(), unit, pieces.getFirst().location());
    }

    Place.StringLiteral string(String text, int location) {
        return literal((text + "\0").getBytes(StandardCharsets.UTF_8), sema.types.plainChar(), location);
    }

    private static Place.StringLiteral literal(byte[] bytes, IntegerType unit, int location) {
        return new Place.StringLiteral(
                bytes,
                ArrayType.of(unit.unqualified(), bytes.length / unit.size()).unqualified(),
                location);
    }

    public Expr character(Token token) {
        String prefix = prefixOf(token);
        IntegerType unit = prefix.equals("u8") ? sema.types.integerOfSize(1, false) : unitType(prefix);
        Units units = new Units((int) unit.size());
        decode(token, units);
        int count = units.bytes.size() / units.size;
        if (count == 0) {
            throw sema.reject(token.location(), "empty character constant");
        }
        if (count > 1) {
            sema.warn(Warning.MULTICHAR, token.location(), "multi-character character constant");
        }
        if (!prefix.isEmpty()) {
            return Expr.Literal.of(units.last, unit, token.location());
        }
        long value = count == 1 && unit.isSigned()
                ? (byte) units.last
                : new BigInteger(1, units.bytes.toByteArray()).longValue();
        return Expr.Literal.of(value, sema.types.signedInt(), token.location());
    }

    private static String prefixOf(Token token) {
        int quote = token.start();
        while (token.bytes()[quote] != '"' && token.bytes()[quote] != '\'') {
            quote++;
        }
        return new String(token.bytes(), token.start(), quote - token.start(), StandardCharsets.ISO_8859_1);
    }

    private IntegerType unitType(String prefix) {
        return switch (prefix) {
            case "L" -> sema.types.wideChar();
            case "u" -> sema.types.integerOfSize(Short.BYTES, false);
            case "u8" ->
                sema.atLeast(Standard.Edition.C23) ? sema.types.integerOfSize(1, false) : sema.types.plainChar();
            case "U" -> sema.types.char32();
            default -> sema.types.plainChar();
        };
    }

    private void decode(Token token, Units units) {
        int start = token.start() + prefixOf(token).length() + 1;
        String text = new String(
                token.bytes(),
                start,
                token.end() - 1 - start,
                units.size == 1 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (character == '\\' && at < text.length()) {
                at = escape(text, at, units, token.location());
            } else if (units.size == 1) {
                units.add(character);
            } else {
                units.encode(character);
            }
        }
    }

    /** Decodes what follows a backslash, and returns where it ends. */
    private int escape(String text, int at, Units units, int location) {
        char letter = text.charAt(at);
        boolean isOctal = letter >= '0' && letter <= '7';
        if (!isOctal && "xuU".indexOf(letter) < 0) {
            if (ESCAPES.indexOf(letter) < 0 && "\\'\"?".indexOf(letter) < 0) {
                sema.warn(Warning.GENERAL, location, "unknown escape sequence '\\" + letter + "'");
            }
            units.add(ESCAPES.indexOf(letter) >= 0 ? ESCAPED.charAt(ESCAPES.indexOf(letter)) : letter);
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
            sema.error(location, "invalid escape sequence '\\" + text.substring(at, end) + "'");
        } else if (isUniversal) {
            units.encode((int) value);
        } else {
            units.add(value);
        }
        return end;
    }

    /** Little-endian code units of one size. */
    private static final class Units {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        final int size;
        long last;

        Units(int size) {
            this.size = size;
        }

        void add(long unit) {
            last = unit;
            for (int i = 0; i < size; i++) {
                bytes.write((int) (unit >> (i * Byte.SIZE)));
            }
        }

        void encode(int codePoint) {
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
    }
}
