package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.CodeUnits;
import dev.tamp.c.lex.IntegerSpelling;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.preprocess.ConditionEvaluator.Value;
import org.jspecify.annotations.Nullable;

/** The values of integer and character constants in {@code #if}, where every integer has 64 bits. */
final class ConditionConstants {
    private ConditionConstants() {}

    /** Returns null if the constant is malformed or too large. */
    static @Nullable Value valueOf(Token token, Unit unit) {
        return token.is(TokenKind.NUMBER) ? integer(token.text()) : character(token, unit);
    }

    private static @Nullable Value integer(String text) {
        IntegerSpelling spelling = IntegerSpelling.parse(text);
        if (spelling == null || spelling.value().bitLength() > Long.SIZE) {
            return null;
        }
        long bits = spelling.value().longValue();
        return new Value(bits, spelling.isUnsigned() || bits < 0);
    }

    private static @Nullable Value character(Token token, Unit unit) {
        String prefix = CodeUnits.prefixOf(token);
        int size = switch (prefix) {
            case "", "u8" -> 1;
            case "u" -> Short.BYTES;
            default -> Integer.BYTES;
        };
        CodeUnits units = new CodeUnits(size, unit.diagnostics());
        units.decode(token);
        boolean isSigned = switch (prefix) {
            case "" -> units.count() > 1 || unit.options().has(COptions.Flag.SIGNED_CHAR);
            case "L" ->
                !PredefinedMacros.hasUnsignedWideCharacter(
                        unit.options().target().triple());
            default -> false;
        };
        return units.count() == 0 ? null : new Value(units.characterValue(isSigned), !isSigned);
    }
}
