package dev.tamp.c.parse;

import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.type.BasicTypes;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.VoidType;
import org.jspecify.annotations.Nullable;

/** Gathers keywords such as {@code unsigned long int}, in any order, and finds the type they name. */
final class TypeKeywords {
    private @Nullable TokenKind base;
    private @Nullable TokenKind sign;
    private int shorts;
    private int longs;
    private boolean complex;
    private boolean contradictory;

    static boolean isOne(TokenKind kind) {
        return switch (kind) {
            case VOID, BOOL, CHAR, SHORT, INT, LONG, INT128, SIGNED, UNSIGNED, COMPLEX, IMAGINARY -> true;
            case FLOAT, DOUBLE, FLOAT16, FLOAT32, FLOAT64, FLOAT128, FLOAT32X, FLOAT64X -> true;
            default -> false;
        };
    }

    void add(TokenKind keyword) {
        switch (keyword) {
            case SHORT -> shorts++;
            case LONG -> longs++;
            case COMPLEX -> complex = true;
            case SIGNED, UNSIGNED -> {
                contradictory |= sign != null;
                sign = keyword;
            }
            default -> {
                contradictory |= base != null;
                base = keyword;
            }
        }
    }

    boolean isEmpty() {
        return !complex && namesNoRealType();
    }

    private boolean namesNoRealType() {
        return base == null && sign == null && shorts + longs == 0;
    }

    /** Returns null if the keywords do not go together, or the target lacks the type. */
    @Nullable
    CType resolve(BasicTypes types) {
        CType real = namesNoRealType() ? types.doubleType() : real(types);
        if (real == null || contradictory) {
            return null;
        }
        if (!complex) {
            return real;
        }
        return real.isReal() && !real.isBool() ? new ComplexType(real) : null;
    }

    private @Nullable CType real(BasicTypes types) {
        boolean signed = sign != TokenKind.UNSIGNED;
        if (base == null || base == TokenKind.INT) {
            IntegerType.Rank rank = rank();
            return rank == null ? null : types.integer(rank, signed);
        }
        if (base == TokenKind.DOUBLE && longs == 1 && shorts == 0 && sign == null) {
            return types.longDouble();
        }
        if (shorts + longs > 0 || (sign != null && base != TokenKind.CHAR && base != TokenKind.INT128)) {
            return null;
        }
        return switch (base) {
            case VOID -> VoidType.VOID;
            case BOOL -> types.bool();
            case CHAR -> sign == null ? types.plainChar() : types.integer(IntegerType.Rank.CHAR, signed);
            case INT128 -> types.hasInt128() ? types.integer(IntegerType.Rank.INT128, signed) : null;
            default -> types.floating(base.spellings().getFirst());
        };
    }

    private IntegerType.@Nullable Rank rank() {
        if (shorts > 0) {
            return shorts == 1 && longs == 0 ? IntegerType.Rank.SHORT : null;
        }
        return switch (longs) {
            case 0 -> IntegerType.Rank.INT;
            case 1 -> IntegerType.Rank.LONG;
            case 2 -> IntegerType.Rank.LONG_LONG;
            default -> null;
        };
    }
}
