package dev.tamp.c.sema;

import dev.tamp.c.lex.Identifier;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.EnumType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.TypeNames;
import org.jspecify.annotations.Nullable;

/** Finds or declares the type that a structure, union or enumeration tag names. */
public final class Tags {
    /** What a specifier does with its tag. */
    public enum Use {
        /** Names the visible type, or declares one if there is none. */
        REFERENCE,
        /** Stands alone, and so declares the type in the innermost scope. */
        DECLARATION,
        DEFINITION
    }

    private final Sema sema;

    Tags(Sema sema) {
        this.sema = sema;
    }

    public RecordType record(@Nullable Identifier tag, boolean union, Use use, int location) {
        CType found = find(tag, use, location);
        if (found == null) {
            return declare(tag, new RecordType(tag == null ? null : tag.name(), union));
        }
        if (found instanceof RecordType record && record.isUnion() == union) {
            return record;
        }
        throw wrongKind(found, location);
    }

    /** An enumeration with a {@code fixed} underlying type is complete from the start. */
    public EnumType enumeration(@Nullable Identifier tag, @Nullable IntegerType fixed, Use use, int location) {
        CType found = find(tag, fixed == null ? use : Use.DECLARATION, location);
        if (found == null) {
            found = declare(tag, new EnumType(tag == null ? null : tag.name(), sema.types.unsignedInt()));
        }
        if (!(found instanceof EnumType enumeration)) {
            throw wrongKind(found, location);
        }
        if (fixed != null) {
            enumeration.complete(fixed);
        }
        return enumeration;
    }

    private @Nullable CType find(@Nullable Identifier tag, Use use, int location) {
        CType found = tag == null ? null : sema.scopes.lookupTag(tag, use != Use.REFERENCE);
        if (found != null && use == Use.DEFINITION && isDefined(found)) {
            throw sema.reject(location, "redefinition of " + TypeNames.quoted(found));
        }
        return found;
    }

    private static boolean isDefined(CType type) {
        return type instanceof EnumType enumeration ? !enumeration.members().isEmpty() : type.isComplete();
    }

    private <T extends CType> T declare(@Nullable Identifier tag, T type) {
        if (tag != null) {
            sema.scopes.declareTag(tag, type);
        }
        return type;
    }

    private Rejection wrongKind(CType found, int location) {
        return sema.reject(location, "this tag already names " + TypeNames.quoted(found));
    }
}
