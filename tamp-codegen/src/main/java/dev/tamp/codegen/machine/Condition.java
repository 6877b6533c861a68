package dev.tamp.codegen.machine;

import dev.tamp.ir.Opcode;
import java.util.List;

/** What a conditional instruction tests. Neighbours are each other's negation. */
public enum Condition {
    EQUAL,
    NOT_EQUAL,
    LESS,
    GREATER_EQUAL,
    GREATER,
    LESS_EQUAL,
    BELOW,
    ABOVE_EQUAL,
    ABOVE,
    BELOW_EQUAL,
    OVERFLOW,
    NO_OVERFLOW,
    NEGATIVE,
    NOT_NEGATIVE,
    UNORDERED,
    ORDERED,
    /** Equal and ordered, where the flags need two tests to tell. */
    FLOAT_EQUAL,
    FLOAT_NOT_EQUAL;

    private static final List<Condition> ALL = List.of(values());

    /** The condition of an integer comparison. */
    public static Condition of(Opcode comparison) {
        return switch (comparison) {
            case EQ -> EQUAL;
            case NE -> NOT_EQUAL;
            case SLT -> LESS;
            case SLE -> LESS_EQUAL;
            case SGT -> GREATER;
            case SGE -> GREATER_EQUAL;
            case ULT -> BELOW;
            case ULE -> BELOW_EQUAL;
            case UGT -> ABOVE;
            case UGE -> ABOVE_EQUAL;
            default -> throw new IllegalArgumentException(comparison + " is not an integer comparison");
        };
    }

    public Condition negated() {
        return ALL.get(ordinal() ^ 1);
    }
}
