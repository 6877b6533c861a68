package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.ir.Opcode;

/** {@code sizeof} and {@code _Alignof}. */
public final class Sizes {
    private final Sema sema;

    Sizes(Sema sema) {
        this.sema = sema;
    }

    public Expr sizeOf(CType type, int location) {
        if (!type.isComplete() && !type.isVoid()) {
            throw sema.reject(location, "the size of the incomplete type " + TypeNames.quoted(type) + " is unknown");
        }
        return bytes(type, location);
    }

    public Expr sizeOf(Expr operand, int location) {
        if (operand instanceof Place place && place.bitField() != null) {
            throw sema.reject(location, "'sizeof' cannot be applied to a bit-field");
        }
        Expr size = sizeOf(operand.type(), location);
        return operand.type().hasVariableSize()
                ? sema.operations.sequence(sema.conversions.value(operand), size)
                : size;
    }

    /** The size of a type, which counts as one for {@code void} and functions. */
    Expr bytes(CType type, int location) {
        if (!(type instanceof ArrayType array) || !type.hasVariableSize()) {
            return number(type.isVoid() ? 1 : type.size(), location);
        }
        Expr length = array.length() instanceof ArrayType.Computed computed
                ? sema.conversions.value(sema.lengths.variable(computed, location))
                : number(array.count(), location);
        return sema.operations.binary(Opcode.MUL, length, bytes(array.element().type(), location));
    }

    public Expr alignOf(QualifiedType type, int location) {
        return number(Math.max(type.alignment(), 1), location);
    }

    public Expr alignOf(Expr operand, int location) {
        return switch (operand) {
            case Place.Named named -> number(Math.max(named.entity().alignment(), 1), location);
            case Place.Member member -> number(member.field().alignment(), location);
            case Place place -> alignOf(place.qualifiedType(), location);
            default -> alignOf(operand.type().unqualified(), location);
        };
    }

    private Expr number(long value, int location) {
        return Expr.Literal.of(value, sema.types.size(), location);
    }
}
