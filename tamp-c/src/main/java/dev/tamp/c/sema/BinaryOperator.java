package dev.tamp.c.sema;

import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.FloatingType;
import dev.tamp.ir.Opcode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The binary operators that evaluate both operands, with the IR's operation for each kind of operand. */
public enum BinaryOperator {
    ADD("+", Opcode.ADD, Opcode.ADD, Opcode.FADD),
    SUBTRACT("-", Opcode.SUB, Opcode.SUB, Opcode.FSUB),
    MULTIPLY("*", Opcode.MUL, Opcode.MUL, Opcode.FMUL),
    DIVIDE("/", Opcode.SDIV, Opcode.UDIV, Opcode.FDIV),
    REMAINDER("%", Opcode.SREM, Opcode.UREM, null),
    AND("&", Opcode.AND, Opcode.AND, null),
    OR("|", Opcode.OR, Opcode.OR, null),
    XOR("^", Opcode.XOR, Opcode.XOR, null),
    SHIFT_LEFT("<<", Opcode.SHL, Opcode.SHL, null),
    SHIFT_RIGHT(">>", Opcode.ASHR, Opcode.LSHR, null),
    EQUAL("==", Opcode.EQ, Opcode.EQ, Opcode.FEQ),
    NOT_EQUAL("!=", Opcode.NE, Opcode.NE, Opcode.FNE),
    LESS("<", Opcode.SLT, Opcode.ULT, Opcode.FLT),
    LESS_EQUAL("<=", Opcode.SLE, Opcode.ULE, Opcode.FLE),
    GREATER(">", Opcode.SGT, Opcode.UGT, Opcode.FGT),
    GREATER_EQUAL(">=", Opcode.SGE, Opcode.UGE, Opcode.FGE);

    private final String spelling;
    private final Opcode signed;
    private final Opcode unsigned;
    private final @Nullable Opcode floating;

    BinaryOperator(String spelling, Opcode signed, Opcode unsigned, @Nullable Opcode floating) {
        this.spelling = spelling;
        this.signed = signed;
        this.unsigned = unsigned;
        this.floating = floating;
    }

    public static BinaryOperator of(TokenKind token) {
        return switch (token) {
            case PLUS -> ADD;
            case MINUS -> SUBTRACT;
            case STAR -> MULTIPLY;
            case SLASH -> DIVIDE;
            case PERCENT -> REMAINDER;
            case AMPERSAND -> AND;
            case PIPE -> OR;
            case CARET -> XOR;
            case SHIFT_LEFT -> SHIFT_LEFT;
            case SHIFT_RIGHT -> SHIFT_RIGHT;
            case EQUAL_EQUAL -> EQUAL;
            case NOT_EQUAL -> NOT_EQUAL;
            case LESS -> LESS;
            case LESS_EQUAL -> LESS_EQUAL;
            case GREATER -> GREATER;
            case GREATER_EQUAL -> GREATER_EQUAL;
            default -> throw new IllegalArgumentException(token + " is no binary operator");
        };
    }

    boolean accepts(CType type) {
        return floating != null || type.isInteger();
    }

    /** The operation on two real numbers or pointers of a type that it {@link #accepts}. */
    Opcode opcode(CType type) {
        return type instanceof FloatingType ? Objects.requireNonNull(floating) : type.isSigned() ? signed : unsigned;
    }

    boolean isComparison() {
        return signed.isComparison();
    }

    boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }

    boolean isShift() {
        return this == SHIFT_LEFT || this == SHIFT_RIGHT;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
