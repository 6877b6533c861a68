package dev.tamp.codegen.machine;

import dev.tamp.ir.Type;

/** A group of registers that can stand in for one another. */
public enum Bank {
    GENERAL,
    /** Floating-point and vector registers. */
    FLOAT;

    public static Bank of(Type type) {
        return type.isFloat() || type == Type.V128 ? FLOAT : GENERAL;
    }
}
