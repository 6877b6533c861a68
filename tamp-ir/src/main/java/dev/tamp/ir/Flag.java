package dev.tamp.ir;

/** A promise attached to a {@link Value}. Dropping one is always sound. */
public enum Flag {
    /**
     * The add, sub, mul or shl does not overflow as a signed operation. If it does, nothing traps, but its result and
     * each result that depends on it is arbitrary. On a truncation: extending its result gives back its operand.
     */
    NO_SIGNED_WRAP,
    /** The same promise for the unsigned operation. */
    NO_UNSIGNED_WRAP,
    /** The division or right shift discards no set bits; otherwise as {@link #NO_SIGNED_WRAP}. */
    EXACT,
    /** A function's parameter is a C {@code restrict} pointer. */
    NO_ALIAS,
    /** The call uses nothing in this function's frame and is followed by a return of its result. */
    TAIL;

    int bit() {
        return 1 << ordinal();
    }
}
