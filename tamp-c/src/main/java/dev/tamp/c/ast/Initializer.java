package dev.tamp.c.ast;

import dev.tamp.c.type.Field;
import dev.tamp.c.type.QualifiedType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The initial value of an object. Bytes that no entry covers are zero.
 *
 * @param type the object's type, with the length that the initializer gave an array
 * @param size exceeds the type's when a flexible array member is initialized
 * @param prelude evaluated first, to bind the values that several entries share
 * @param entries in ascending order; one may lie within a string or aggregate before it, and overrides that part
 */
public record Initializer(QualifiedType type, long size, List<Expr> prelude, List<Entry> entries) {
    /**
     * A value at a byte offset. A string literal stands for its first {@code size} bytes. For a bit-field, the offset
     * and size are those of its storage.
     */
    public record Entry(long offset, long size, Field.@Nullable Bits bits, Expr value) {
        public long firstBit() {
            return offset * Byte.SIZE + (bits == null ? 0 : bits.first());
        }

        public long endBit() {
            return firstBit() + (bits == null ? size * Byte.SIZE : bits.width());
        }

        public Entry movedBy(long distance) {
            return new Entry(offset + distance, size, bits, value);
        }
    }
}
