package dev.tamp.c.lower;

import dev.tamp.ir.Access;
import dev.tamp.ir.AliasTag;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Value;

/**
 * Memory that an expression designates.
 *
 * @param isPunned whether it may be reached under any type, as through a union
 */
record Location(Value address, int alignment, boolean isVolatile, AliasTag tag, boolean isPunned) {
    /** Memory about which only the alignment is known. */
    static Location raw(Value address, int alignment) {
        return new Location(address, alignment, false, AliasTag.ANY, true);
    }

    Access access() {
        return new Access(alignment, isVolatile, Access.Ordering.NONE, tag);
    }

    /** The untyped memory that many bytes further on. */
    Location plus(Builder builder, long offset) {
        return new Location(
                builder.offset(address, offset), access().atOffset(offset).alignment(), isVolatile, AliasTag.ANY, true);
    }
}
