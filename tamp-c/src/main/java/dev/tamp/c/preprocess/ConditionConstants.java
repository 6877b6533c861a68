package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.preprocess.ConditionEvaluator.Value;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of integer and character constants in {@code #if}, where every integer has 64 bits. */
final class ConditionConstants {
    private ConditionConstants() {}

    /** Returns null if the constant is malformed or too large. */
    static @Nullable Value valueOf(Token token, Unit unit) {
        try {
            return token.is(TokenKind.NUMBER) ? integer(token.text()) : character(token, unit.options());
        } catch (NumberFormatException _) {
            return null;
        }
    }

    private static @Nullable Value integer(String spelling) {
        String text = spelling.replace("'", "");
        int end = text.length();
        while ("uUlL".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        String suffix = text.substring(end).toLowerCase(Locale.ROOT);
        int radix = end == 1 || text.charAt(0) != '0'
                ? 10
                : switch (text.charAt(1)) {
                    case 'x', 'X' -> 16;
                    case 'b', 'B' -> 2;
                    default -> 8;
                };
        long bits = Long.parseUnsignedLong(text, radix == 16 || radix == 2 ? 2 : 0, end, radix);
        return switch (suffix) {
            case "", "l", "ll" -> new Value(bits, bits < 0);
            case "u", "ul", "ull", "lu", "llu" -> new Value(bits, true);
            default -> null;
        };
    }

    private static @Nullable Value character(Token token, COptions options) {
        char prefix = (char) token.bytes()[token.start()];
        boolean wide = prefix != '\'' && token.bytes()[token.start() + 1] != '8';
        String text = new String(
                token.bytes(),
                token.start(),
                token.length(),
                wide ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
        Matcher characters = Pattern.compile(
                        "\\\\(?:([0-7]{1,3})|(x\\p{XDigit}+|u\\p{XDigit}{4}|U\\p{XDigit}{8})|(.))|.")
                .matcher(text.substring(text.indexOf('\'') + 1, text.length() - 1));
        int value = 0;
        int count = 0;
        for (; characters.find(); count++) {
            int next = characters.group().codePointAt(0);
            if (characters.group(1) != null) {
                next = Integer.parseInt(characters.group(1), 8);
            } else if (characters.group(2) != null) {
                next = Integer.parseUnsignedInt(characters.group(2).substring(1), 16);
            } else if (characters.group(3) != null) {
                int index = "abefnrtvE".indexOf(characters.group(3));
                next = index < 0 ? characters.group(3).codePointAt(0) : "\007\b\033\f\n\r\t\013\033".charAt(index);
            }
            value = wide ? next : value << 8 | (next & 0xFF);
        }
        boolean unsigned = switch (prefix) {
            case '\'' -> count == 1 && !options.has(COptions.Flag.SIGNED_CHAR);
            case 'L' ->
                PredefinedMacros.hasUnsignedWideCharacter(options.target().triple());
            default -> true;
        };
        long bits = unsigned ? Integer.toUnsignedLong(value) : !wide && count == 1 ? (byte) value : value;
        return count == 0 ? null : new Value(bits, unsigned);
    }
}
