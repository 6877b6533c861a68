package dev.tamp.c.sema;

import dev.tamp.c.ast.AddressConstant;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Compatibility;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VoidType;
import org.jspecify.annotations.Nullable;

/** Truth values, and the operators that decide what to evaluate. */
public final class Conditions {
    private final Sema sema;

    Conditions(Sema sema) {
        this.sema = sema;
    }

    /** An integer that is zero just if the scalar is. */
    public Expr test(Expr condition) {
        Expr value = sema.conversions.value(condition);
        return value.type().isInteger() ? value : truth(value);
    }

    /** One if the scalar is not zero, and else zero. */
    Expr truth(Expr value) {
        return compareWithZero(BinaryOperator.NOT_EQUAL, value, value.location());
    }

    public Expr not(Expr operand, int location) {
        return compareWithZero(BinaryOperator.EQUAL, sema.conversions.value(operand), location);
    }

    private Expr compareWithZero(BinaryOperator operator, Expr value, int location) {
        if (!value.type().isScalar()) {
            throw sema.reject(value.location(), "a scalar is needed here, and not " + TypeNames.quoted(value.type()));
        }
        return sema.operators.binary(operator, value, sema.constants.truth(false, location), location);
    }

    public Expr logical(boolean isAnd, Expr first, Expr second, int location) {
        Expr left = test(first);
        Expr right = test(second);
        if (left instanceof Expr.Literal literal) {
            return literal.value().isZero() == isAnd ? sema.constants.truth(!isAnd, location) : truth(right);
        }
        return new Expr.Logical(isAnd, left, right, sema.types.signedInt(), location);
    }

    public Expr comma(Expr first, Expr second) {
        return sema.operations.sequence(sema.conversions.value(first), sema.conversions.value(second));
    }

    /** Without {@code whenTrue}, the condition's own value stands for it. */
    public Expr conditional(Expr condition, @Nullable Expr whenTrue, Expr whenFalse, int location) {
        if (whenTrue == null) {
            Expr value = sema.conversions.promoted(condition);
            return AddressConstant.of(value) != null
                    ? conditional(value, value, whenFalse, location)
                    : sema.operations.let(value, shared -> conditional(shared, shared, whenFalse, location));
        }
        Expr first = sema.conversions.value(whenTrue);
        Expr second = sema.conversions.value(whenFalse);
        CType type = resultType(first, second, location);
        return sema.operations.choose(
                test(condition),
                sema.conversions.convert(first, type),
                sema.conversions.convert(second, type),
                location);
    }

    private CType resultType(Expr first, Expr second, int location) {
        CType left = first.type();
        CType right = second.type();
        if (left.isArithmetic() && right.isArithmetic()) {
            return sema.conversions.commonArithmetic(first, second);
        }
        if (left.isVoid() || right.isVoid()) {
            return VoidType.VOID;
        }
        if (left instanceof PointerType a && right instanceof PointerType b) {
            return Pointers.isNull(second) ? a : Pointers.isNull(first) ? b : commonPointer(a, b, location);
        }
        if ((left instanceof PointerType && right.isInteger()) || (right instanceof PointerType && left.isInteger())) {
            if (!Pointers.isNull(left.isInteger() ? first : second)) {
                sema.warn(Warning.INT_CONVERSION, location, "the conditional mixes a pointer and an integer");
            }
            return left.isInteger() ? right : left;
        }
        if (!left.equals(right)) {
            throw sema.reject(
                    location, "the conditional mixes " + TypeNames.quoted(left) + " and " + TypeNames.quoted(right));
        }
        return left;
    }

    private CType commonPointer(PointerType left, PointerType right, int location) {
        boolean isCompatible = Compatibility.compatibleIgnoringQualifiers(left.target(), right.target());
        if (!isCompatible && !left.target().isVoid() && !right.target().isVoid()) {
            sema.warn(Warning.INCOMPATIBLE_POINTER_TYPES, location, "the conditional mixes incompatible pointer types");
        }
        CType target = isCompatible ? Compatibility.composite(left.target(), right.target()) : VoidType.VOID;
        return sema.types.pointerTo(target.unqualified()
                .with(left.pointee().qualifiers() | right.pointee().qualifiers()));
    }
}
