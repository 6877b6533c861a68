package dev.tamp.c.type;

import org.jspecify.annotations.Nullable;

/**
 * A member of a structure or union, laid out. An anonymous structure or union and a padding bit-field have no name.
 *
 * @param offset in bytes; for a bit-field, that of the storage it shares with its neighbours
 */
public record Field(
        @Nullable String name,
        QualifiedType type,
        long offset,
        int alignment,
        @Nullable Bits bits) {
    /**
     * Where a bit-field lies.
     *
     * @param first counted from the least significant bit of the storage's first byte
     * @param storageSize how many bytes an access may touch without reaching a member that is no bit-field
     */
    public record Bits(int first, int width, int storageSize) {}

    /** Whether this is an unnamed bit-field, which initializers skip. */
    public boolean isPadding() {
        return name == null && bits != null;
    }
}
