package dev.tamp.c.sema;

import dev.tamp.c.Standard;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.lex.IntegerSpelling;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.FloatingType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.ir.Constant;
import dev.tamp.ir.eval.FloatText;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives numbers their values and types (C17 6.4.4). */
public final class NumberLiterals {
    private static final Pattern FLOATING = Pattern.compile(
            "(0x(?:[0-9a-f]+\\.?[0-9a-f]*|\\.[0-9a-f]+)p[+-]?\\d+|(?:\\d+\\.\\d*|\\.\\d+)(?:e[+-]?\\d+)?|\\d+e[+-]?\\d+)([a-z0-9]*)");

    private static final List<IntegerType.Rank> RANKS =
            List.of(IntegerType.Rank.INT, IntegerType.Rank.LONG, IntegerType.Rank.LONG_LONG);

    /** This many decimal digits always fit an {@code int}. */
    private static final int SAFE_DIGITS = 9;

    private final Sema sema;

    NumberLiterals(Sema sema) {
        this.sema = sema;
    }

    public Expr keyword(Token token) {
        CType type = token.is(TokenKind.NULLPTR) ? sema.types.voidPointer() : sema.types.bool();
        return Expr.Literal.of(token.is(TokenKind.TRUE) ? 1 : 0, type, token.location());
    }

    public Expr parse(Token token) {
        int small = smallDecimal(token);
        if (small >= 0) {
            return Expr.Literal.of(small, sema.types.signedInt(), token.location());
        }
        String written = token.text().toLowerCase(Locale.ROOT).replace("'", "");
        int imaginary = Math.max(written.indexOf('i'), written.indexOf('j'));
        String text = imaginary < 0 ? written : written.substring(0, imaginary) + written.substring(imaginary + 1);
        boolean isFloating = text.indexOf('.') >= 0 || text.indexOf(text.startsWith("0x") ? 'p' : 'e') >= 0;
        Expr real = isFloating ? floating(text, token) : integer(text, token);
        Expr zero = sema.operations.number(0, real.type(), token.location());
        return imaginary < 0
                ? real
                : new Expr.Compose(List.of(zero, real), new ComplexType(real.type()), token.location());
    }

    /** The value of the commonest kind of number, or -1 for any other. */
    private static int smallDecimal(Token token) {
        if (token.length() > SAFE_DIGITS || (token.length() > 1 && token.bytes()[token.start()] == '0')) {
            return -1;
        }
        int value = 0;
        for (int at = token.start(); at < token.end() && value >= 0; at++) {
            int digit = Character.digit(token.bytes()[at], 10);
            value = digit < 0 ? -1 : value * 10 + digit;
        }
        return value;
    }

    private Expr floating(String text, Token token) {
        Matcher parts = FLOATING.matcher(text);
        FloatingType type = parts.matches() ? sema.types.floatingWithSuffix(parts.group(2)) : null;
        if (type == null) {
            throw invalid(token);
        }
        return new Expr.Literal(FloatText.parse(type.format(), parts.group(1)), type, token.location());
    }

    private Expr integer(String text, Token token) {
        IntegerSpelling spelling = IntegerSpelling.parse(text);
        if (spelling == null) {
            throw invalid(token);
        }
        IntegerType type = typeOf(spelling, token.location());
        return new Expr.Literal(Constant.of(type.valueType(), spelling.value()), type, token.location());
    }

    private IntegerType typeOf(IntegerSpelling spelling, int location) {
        BigInteger value = spelling.value();
        boolean isUnsigned = spelling.isUnsigned();
        for (IntegerType.Rank rank : RANKS.subList(spelling.longs(), RANKS.size())) {
            if (!isUnsigned && sema.types.integer(rank, true).canHold(value)) {
                return sema.types.integer(rank, true);
            }
            boolean mayBeUnsigned = isUnsigned
                    || !spelling.isDecimal()
                    || (rank == IntegerType.Rank.LONG && !sema.atLeast(Standard.Edition.C99));
            if (mayBeUnsigned && sema.types.integer(rank, false).canHold(value)) {
                return sema.types.integer(rank, false);
            }
        }
        IntegerType widest = sema.types.integer(IntegerType.Rank.LONG_LONG, false);
        sema.warn(
                Warning.GENERAL,
                location,
                "the integer constant is "
                        + (widest.canHold(value) ? "so large that it is unsigned" : "too large for its type"));
        return widest;
    }

    private Rejection invalid(Token token) {
        return sema.reject(token.location(), "'" + token.text() + "' is not a valid number");
    }
}
