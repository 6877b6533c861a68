package dev.tamp.c.type;

/** A pointer to an object or a function. */
public record PointerType(QualifiedType pointee, long size) implements CType {
    @Override
    public int alignment() {
        return (int) size;
    }

    /** The type pointed to, without its qualifiers. */
    public CType target() {
        return pointee.type();
    }
}
