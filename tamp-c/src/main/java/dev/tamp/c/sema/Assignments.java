package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Compatibility;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VectorType;

/** The assignment operators, and the conversions that are allowed as if by assignment (C17 6.5.16). */
public final class Assignments {
    private final Sema sema;

    Assignments(Sema sema) {
        this.sema = sema;
    }

    public Expr assign(Expr target, Expr value, int location) {
        Place place = sema.places.modifiable(target, "the target of the assignment", location);
        return new Expr.Assign(place, convert(value, place.type(), "assignment"), place.type(), location);
    }

    public Expr compound(BinaryOperator operator, Expr target, Expr operand, int location) {
        Place place = sema.places.modifiable(target, "the target of the assignment", location);
        return sema.operations.let(
                sema.conversions.promoted(operand), value -> update(operator, place, value, false, location));
    }

    public Expr step(BinaryOperator operator, Expr target, boolean yieldsOld, int location) {
        Place place = sema.places.modifiable(target, "the operand of '" + operator + operator + "'", location);
        return update(operator, place, sema.constants.truth(true, location), yieldsOld, location);
    }

    private Expr update(BinaryOperator operator, Place place, Expr operand, boolean yieldsOld, int location) {
        Expr.Temporary old = sema.operations.temporary(place.type(), location);
        Expr promoted = sema.conversions.convert(old, sema.conversions.promotedType(place));
        Expr replacement =
                convert(sema.operators.binary(operator, promoted, operand, location), place.type(), "assignment");
        return new Expr.Update(place, old, replacement, yieldsOld, place.type(), location);
    }

    /** The operand's value as {@code type}; {@code context} names the construct in messages. */
    Expr convert(Expr operand, CType type, String context) {
        Expr value = sema.conversions.value(operand);
        CType from = value.type();
        boolean isPointer = from instanceof PointerType;
        if (type instanceof PointerType to && from instanceof PointerType pointer) {
            checkPointers(pointer, to, context, value.location());
        } else if ((type instanceof PointerType && from.isInteger()) || (isPointer && type.isInteger())) {
            if (!type.isBool() && (isPointer || !Pointers.isNull(value))) {
                sema.warn(Warning.INT_CONVERSION, value.location(), describe(context, from, type) + " needs a cast");
            }
        } else if (!(type.isArithmetic() && from.isArithmetic())
                && !(type instanceof VectorType && from instanceof VectorType && type.size() == from.size())
                && (type.isVoid() || !type.equals(from))) {
            throw sema.reject(value.location(), describe(context, from, type) + " mixes incompatible types");
        }
        warnIfTruncated(value, type);
        return sema.conversions.convert(value, type);
    }

    /** A constant that fits the width as either a signed or an unsigned number is taken to be meant as bits. */
    private void warnIfTruncated(Expr value, CType type) {
        if (value instanceof Expr.Literal literal
                && value.type().isInteger()
                && type.isInteger()
                && !type.isBool()
                && type.size() < value.type().size()
                && literal.value().toBigInteger(true).bitLength() > type.size() * Byte.SIZE) {
            sema.warn(
                    Warning.OVERFLOW,
                    value.location(),
                    "the constant " + literal.toBigInteger() + " does not fit " + TypeNames.quoted(type));
        }
    }

    private void checkPointers(PointerType from, PointerType to, String context, int location) {
        CType source = from.target();
        CType target = to.target();
        if (source.isVoid() || target.isVoid() || Compatibility.compatibleIgnoringQualifiers(source, target)) {
            if (drops(from, to, QualifiedType.CONST) || drops(from, to, QualifiedType.VOLATILE)) {
                sema.warn(Warning.DISCARDED_QUALIFIERS, location, describe(context, from, to) + " discards qualifiers");
            }
        } else if (source instanceof IntegerType a && target instanceof IntegerType b && a.rank() == b.rank()) {
            if (sema.warns(Warning.POINTER_SIGN, location)) {
                sema.warn(Warning.POINTER_SIGN, location, describe(context, from, to) + " changes signedness");
            }
        } else {
            sema.warn(
                    Warning.INCOMPATIBLE_POINTER_TYPES,
                    location,
                    describe(context, from, to) + " mixes incompatible pointer types");
        }
    }

    private static boolean drops(PointerType from, PointerType to, int qualifier) {
        return from.pointee().has(qualifier) && !to.pointee().has(qualifier);
    }

    private static String describe(String context, CType from, CType to) {
        return context + " from " + TypeNames.quoted(from) + " to " + TypeNames.quoted(to);
    }
}
