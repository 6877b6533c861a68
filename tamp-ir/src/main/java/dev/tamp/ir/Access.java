package dev.tamp.ir;

/** How an instruction touches memory. For a copy, the alignment holds of both addresses. */
public record Access(int alignment, boolean isVolatile, Ordering ordering, AliasTag tag) implements Detail {
    /** C11's memory orders, and {@link #NONE} for an access that is not atomic. */
    public enum Ordering {
        NONE,
        RELAXED,
        ACQUIRE,
        RELEASE,
        ACQUIRE_RELEASE,
        SEQUENTIAL
    }

    /** A plain access that may alias anything. */
    public static Access aligned(int alignment) {
        return new Access(alignment, false, Ordering.NONE, AliasTag.ANY);
    }

    public static Access atomic(int alignment, Ordering ordering) {
        return new Access(alignment, false, ordering, AliasTag.ANY);
    }

    public boolean isAtomic() {
        return ordering != Ordering.NONE;
    }

    /** Whether it is neither volatile nor atomic, so that it may be merged, forwarded or dropped. */
    public boolean isPlain() {
        return !isVolatile && !isAtomic();
    }

    /** The access to the part that starts {@code offset} bytes further on. */
    public Access atOffset(long offset) {
        int known = (int) Long.lowestOneBit(offset | alignment);
        return known == alignment ? this : new Access(known, isVolatile, ordering, tag);
    }

    public Access withTag(AliasTag newTag) {
        return new Access(alignment, isVolatile, ordering, newTag);
    }
}
