package dev.tamp.c.ast;

import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Field;
import dev.tamp.c.type.QualifiedType;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** An expression that designates an object or a function. */
public sealed interface Place extends Expr {
    QualifiedType qualifiedType();

    @Override
    default CType type() {
        return qualifiedType().type();
    }

    /** A variable or function, with the type it has where it is named. */
    record Named(Entity entity, QualifiedType qualifiedType, int location) implements Place {
        public static Named of(Entity entity, int location) {
            return new Named(entity, entity.type(), location);
        }
    }

    record Dereference(Expr pointer, QualifiedType qualifiedType, int location) implements Place {}

    /** A member of {@code base}, which need not be a place itself. */
    record Member(Expr base, Field field, QualifiedType qualifiedType, int location) implements Place {}

    /** The element of an array, or lane of a value, that lies {@code offset} bytes into {@code base}. */
    record Element(Expr base, Expr offset, QualifiedType qualifiedType, int location) implements Place {}

    /** An unnamed automatic variable that is initialized each time it is evaluated. */
    record CompoundLiteral(Variable variable, Initializer initializer, int location) implements Place {
        @Override
        public QualifiedType qualifiedType() {
            return variable.type();
        }
    }

    /** A string literal, as the little-endian bytes of its code units and terminator. */
    @SuppressWarnings("ArrayRecordComponent") // The bytes are shared with the IR, and never compared through equals.
    record StringLiteral(byte[] bytes, QualifiedType qualifiedType, int location) implements Place {
        public CType unitType() {
            return ((ArrayType) type()).element().type();
        }

        /** The text without its terminator, one byte in each char. */
        public String text() {
            return new String(bytes, 0, bytes.length - (int) unitType().size(), StandardCharsets.ISO_8859_1);
        }
    }

    /** Where the place is a bit-field, its bits. */
    default Field.@Nullable Bits bitField() {
        return this instanceof Member member ? member.field().bits() : null;
    }

    /** The outermost expression that this is a member or an element of, or itself. */
    default Expr whole() {
        Expr base = switch (this) {
            case Member member -> member.base();
            case Element element -> element.base();
            default -> null;
        };
        return base == null ? this : base instanceof Place place ? place.whole() : base;
    }
}
