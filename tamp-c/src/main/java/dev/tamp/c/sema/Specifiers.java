package dev.tamp.c.sema;

import dev.tamp.c.ast.Attributes;
import dev.tamp.c.type.QualifiedType;
import java.util.Set;

/** The specifiers of a declaration. */
public record Specifiers(QualifiedType type, Storage storage, Set<Flag> flags, Attributes attributes, int location) {
    /** The storage classes that exclude each other. */
    public enum Storage {
        NONE,
        TYPEDEF,
        EXTERN,
        STATIC,
        REGISTER
    }

    /** What else the specifiers say. */
    public enum Flag {
        AUTO,
        THREAD_LOCAL,
        CONSTEXPR,
        INLINE,
        INFERRED_TYPE,
        IMPLICIT_INT
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    public Specifiers withType(QualifiedType replacement) {
        return new Specifiers(replacement, storage, flags, attributes, location);
    }
}
