package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Compatibility;
import dev.tamp.c.type.Field;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Checks casts (C17 6.5.4), with GNU C's to a union and between vectors. */
public final class Casts {
    private final Sema sema;

    Casts(Sema sema) {
        this.sema = sema;
    }

    public Expr cast(Expr operand, CType type, int location) {
        Expr value = sema.conversions.value(operand);
        CType from = value.type();
        if (type.isVoid() || (type instanceof RecordType && type.equals(from))) {
            return new Expr.Convert(value, type, location);
        }
        if (type instanceof RecordType union && union.isUnion() && toUnion(value, union) instanceof Expr wrapped) {
            return wrapped;
        }
        if (isReinterpretable(from, type) || isReinterpretable(type, from)) {
            return sema.operations.reinterpret(value, type);
        }
        if (!type.isScalar()
                || !from.isScalar()
                || mixesPointerAndFloat(from, type)
                || mixesPointerAndFloat(type, from)) {
            throw sema.reject(location, "cannot cast " + TypeNames.quoted(from) + " to " + TypeNames.quoted(type));
        }
        warnOfLostAddress(value, type, location);
        Expr converted = sema.conversions.convert(value, type);
        // The result is no bit-field, so it promotes by its type alone.
        boolean staysAsItIs = from.equals(type) && type.isInteger() && !(value instanceof Expr.Literal);
        return staysAsItIs ? new Expr.Convert(value, type, location) : converted;
    }

    /** The union with the value in its first member of that type; null if it has none. */
    @Nullable
    Expr toUnion(Expr value, RecordType union) {
        for (Field field : union.fields()) {
            if (Compatibility.compatible(field.type().type(), value.type())) {
                return wrap(value, union);
            }
        }
        return null;
    }

    Expr wrap(Expr value, RecordType union) {
        boolean isStatic = sema.constants.readsConstObjects() || !sema.inFunction();
        return sema.conversions.value(sema.definitions.compoundLiteral(
                InitializerBuilder.single(sema, union, value), isStatic, value.location()));
    }

    private static boolean isReinterpretable(CType vector, CType other) {
        return vector instanceof VectorType
                && (other instanceof VectorType || other.isInteger())
                && vector.size() == other.size();
    }

    private static boolean mixesPointerAndFloat(CType pointer, CType other) {
        return pointer instanceof PointerType && other.isArithmetic() && !other.isInteger();
    }

    private void warnOfLostAddress(Expr value, CType type, int location) {
        if (value.type().size() == type.size() || value instanceof Expr.Literal || type.isBool()) {
            return;
        }
        if (type instanceof PointerType) {
            sema.warn(Warning.INT_TO_POINTER_CAST, location, "cast to a pointer from an integer of different size");
        } else if (value.type() instanceof PointerType) {
            sema.warn(Warning.POINTER_TO_INT_CAST, location, "cast from a pointer to an integer of different size");
        }
    }
}
