package dev.tamp.c.sema;

import dev.tamp.c.ast.AddressConstant;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.lex.Token;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.Field;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VectorType;

/** The operators that designate objects or take their addresses. */
public final class Places {
    private final Sema sema;

    Places(Sema sema) {
        this.sema = sema;
    }

    public Place dereference(Expr operand, int location) {
        Expr pointer = sema.conversions.value(operand);
        if (!(pointer.type() instanceof PointerType type)) {
            throw sema.reject(location, "cannot dereference " + TypeNames.quoted(pointer.type()));
        }
        if (pointer instanceof Expr.AddressOf address
                && address.place().qualifiedType().equals(type.pointee())) {
            return address.place();
        }
        return new Place.Dereference(pointer, type.pointee(), location);
    }

    public Expr arrow(Expr operand, int location) {
        if (!(operand.type() instanceof PointerType) && !(operand.type() instanceof ArrayType)) {
            throw sema.reject(location, "'->' needs a pointer, and not " + TypeNames.quoted(operand.type()));
        }
        return dereference(operand, location);
    }

    public Expr member(Expr base, Token name) {
        if (!(base.type() instanceof RecordType record) || !record.isComplete()) {
            String why = base.type() instanceof RecordType ? " is incomplete" : " is not a structure or union";
            throw sema.reject(name.location(), TypeNames.quoted(base.type()) + why);
        }
        Field field = record.find(name.text());
        if (field == null) {
            throw sema.reject(name.location(), TypeNames.quoted(record) + " has no member named '" + name + "'");
        }
        Place member = new Place.Member(base, field, field.type().with(inheritedQualifiers(base)), name.location());
        return field.name() == null ? member(member, name) : member;
    }

    static int inheritedQualifiers(Expr base) {
        return base instanceof Place place
                ? place.qualifiedType().qualifiers() & ~(QualifiedType.ATOMIC | QualifiedType.RESTRICT)
                : 0;
    }

    public Expr subscript(Expr first, Expr second, int location) {
        Expr base = first.type().isInteger() ? second : first;
        Expr index = sema.conversions.value(first.type().isInteger() ? first : second);
        if (!index.type().isInteger() || (base.type().isArithmetic() || base.type() instanceof RecordType)) {
            throw sema.reject(location, "a subscript needs an array or pointer, and an integer");
        }
        QualifiedType element = switch (base.type()) {
            case ArrayType array -> array.element();
            case VectorType vector -> vector.element().unqualified().with(inheritedQualifiers(base));
            default -> null;
        };
        return element == null
                ? dereference(sema.operators.binary(BinaryOperator.ADD, base, index, location), location)
                : new Place.Element(base, sema.pointers.scaled(index, element.type(), location), element, location);
    }

    public Expr addressOf(Expr operand, int location) {
        if (!(operand instanceof Place place) || !(place.whole() instanceof Place)) {
            throw sema.reject(location, "the operand of '&' must be an lvalue");
        }
        if (place.bitField() != null) {
            throw sema.reject(location, "cannot take the address of a bit-field");
        }
        if (place instanceof Place.Named named
                && named.entity() instanceof Variable variable
                && variable.isRegister()) {
            throw sema.reject(location, "cannot take the address of the register variable '" + variable.name() + "'");
        }
        return address(place, sema.types.pointerTo(place.qualifiedType()), location);
    }

    Expr address(Place place, PointerType type, int location) {
        if (place instanceof Place.Dereference dereference) {
            return sema.conversions.convert(dereference.pointer(), type);
        }
        AddressConstant constant = place instanceof Place.Named ? null : AddressConstant.ofPlace(place);
        return constant != null && constant.base() == null
                ? Expr.Literal.of(constant.offset(), type, location)
                : new Expr.AddressOf(place, type, location);
    }

    /** The operand as a place that may be written; {@code role} names it in errors. */
    Place modifiable(Expr operand, String role, int location) {
        if (!(operand instanceof Place place)
                || !(place.whole() instanceof Place)
                || place.type() instanceof ArrayType
                || place.type() instanceof FunctionType
                || !place.type().isComplete()) {
            throw sema.reject(location, role + " must be a modifiable lvalue");
        }
        if (place.qualifiedType().has(QualifiedType.CONST)
                || (place.type() instanceof RecordType record && record.hasConstMember())) {
            sema.error(location, role + " is read-only");
        }
        return place;
    }
}
