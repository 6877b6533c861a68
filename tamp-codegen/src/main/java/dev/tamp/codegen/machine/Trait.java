package dev.tamp.codegen.machine;

/** A fact about a {@link Form} that shared code acts on. */
public enum Trait {
    /** Operand 0 gets operand 1, perhaps extended. With one of the two in memory it is a load or a store. */
    MOVE,
    /** Does nothing but read its address into operand 0. */
    LOAD,
    /** Does nothing but write operand 0, or else the immediate, to its address. */
    STORE,
    READS_MEMORY,
    /** Writes at its address or, if it has none, anywhere. */
    WRITES_MEMORY,
    /** Updates the base register of its address. */
    WRITES_BACK,
    /** Must stay where it is, whatever becomes of its results; no fact about memory survives it. */
    EFFECT,
    /** Leaves the function and comes back, so it needs a frame. */
    CALL,
    /** Without register inputs, it gives operand 0 the same value anywhere in the function and leaves the flags. */
    REMATERIALIZABLE,
    READS_FLAGS,
    WRITES_FLAGS,
    /** Is shorter or faster when operand 0 shares its register with operand 1. */
    PREFERS_SAME_REGISTER,
    /** Ends a block: to successor 0 if its condition holds, else to successor 1. Any condition may be negated. */
    BRANCH,
    /** Ends a block by jumping to a computed address, which is one of the successors. */
    INDIRECT_JUMP,
    /** Ends a block by leaving the function for good, after the epilogue: a return or a tail call. */
    EXIT;

    int bit() {
        return 1 << ordinal();
    }
}
