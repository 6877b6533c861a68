package dev.tamp.ir.eval;

import dev.tamp.ir.Constant;

/** What an operation gives. Its {@code value} always has the result's type, and means what {@link Kind} says. */
public record Outcome(Kind kind, Constant value) {
    /** How much the IR promises about a result. */
    public enum Kind {
        /** The value is the result. */
        DEFINED,
        /** Nothing traps, and any result is right. The value is the natural one: wrapped, shifted out or saturated. */
        ARBITRARY,
        /** The operation may trap, so it must not be folded. The value is zero. */
        UNDEFINED
    }

    public boolean isDefined() {
        return kind == Kind.DEFINED;
    }

    /** Whether the operation may be replaced with {@link #value}. */
    public boolean canFold() {
        return kind != Kind.UNDEFINED;
    }
}
