package dev.tamp.c.type;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A type with its qualifiers, and with the alignment that an attribute gave it (zero if none did).
 *
 * @param qualifiers a set of the bits declared here
 * @param name the typedef name that it was written with, which only a debugger cares about
 */
public record QualifiedType(
        CType type,
        int qualifiers,
        int declaredAlignment,
        @Nullable Name name) {
    /** A typedef name. */
    public record Name(String text, QualifiedType meaning) {}

    public static final int CONST = 1;
    public static final int VOLATILE = 2;
    public static final int RESTRICT = 4;
    public static final int ATOMIC = 8;

    /** Set by the {@code may_alias} attribute; it plays no part in compatibility. */
    public static final int MAY_ALIAS = 16;

    private static final int LARGEST_ATOMIC = 16;

    public QualifiedType(CType type, int qualifiers, int declaredAlignment) {
        this(type, qualifiers, declaredAlignment, null);
    }

    public QualifiedType named(String text) {
        return new QualifiedType(type, qualifiers, declaredAlignment, new Name(text, this));
    }

    public boolean has(int qualifier) {
        return type instanceof ArrayType array ? array.element().has(qualifier) : (qualifiers & qualifier) != 0;
    }

    /** The qualifiers that the language knows. */
    public int standardQualifiers() {
        return qualifiers & ~MAY_ALIAS;
    }

    public QualifiedType with(int added) {
        if (added == 0) {
            return this;
        }
        if (type instanceof ArrayType array) {
            return withType(new ArrayType(array.element().with(added), array.length()));
        }
        return new QualifiedType(type, qualifiers | added, declaredAlignment, name);
    }

    public QualifiedType withType(CType replacement) {
        return new QualifiedType(replacement, qualifiers, declaredAlignment);
    }

    public QualifiedType alignedTo(int alignment) {
        return new QualifiedType(type, qualifiers, alignment);
    }

    public int alignment() {
        int alignment = declaredAlignment != 0 ? declaredAlignment : type.alignment();
        if ((qualifiers & ATOMIC) != 0 && Long.bitCount(type.size()) == 1 && type.size() <= LARGEST_ATOMIC) {
            return Math.max(alignment, (int) type.size());
        }
        return alignment;
    }

    /** A typedef name makes no other type. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QualifiedType that
                && qualifiers == that.qualifiers
                && declaredAlignment == that.declaredAlignment
                && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, qualifiers, declaredAlignment);
    }
}
