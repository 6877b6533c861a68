package dev.tamp.c.type;

import java.util.ArrayList;
import java.util.List;

/** Type compatibility and composite types (C17 6.2.7). */
public final class Compatibility {
    private Compatibility() {}

    public static boolean compatible(QualifiedType left, QualifiedType right) {
        return left.standardQualifiers() == right.standardQualifiers() && compatible(left.type(), right.type());
    }

    public static boolean compatible(CType left, CType right) {
        if (left.equals(right)) {
            return true;
        }
        return switch (left) {
            case EnumType enumeration -> enumeration.underlying().equals(right);
            case IntegerType integer ->
                right instanceof EnumType other && other.underlying().equals(integer);
            case PointerType pointer ->
                right instanceof PointerType other && compatible(pointer.pointee(), other.pointee());
            case ArrayType array ->
                right instanceof ArrayType other
                        && lengthsAgree(array, other)
                        && compatible(array.element(), other.element());
            case FunctionType function -> right instanceof FunctionType other && functionsAgree(function, other);
            default -> false;
        };
    }

    /** Whether the types are compatible once their qualifiers, which arrays keep on their elements, are dropped. */
    public static boolean compatibleIgnoringQualifiers(CType left, CType right) {
        if (left instanceof ArrayType array && right instanceof ArrayType other) {
            return lengthsAgree(array, other)
                    && compatibleIgnoringQualifiers(
                            array.element().type(), other.element().type());
        }
        return compatible(left, right);
    }

    /** The type that holds everything known from two compatible types. */
    public static CType composite(CType left, CType right) {
        if (left instanceof PointerType pointer && right instanceof PointerType other) {
            return new PointerType(composite(pointer.pointee(), other.pointee()), pointer.size());
        }
        if (left instanceof ArrayType array && right instanceof ArrayType other) {
            boolean otherKnowsMore = other.length() instanceof ArrayType.Fixed || !array.isComplete();
            return new ArrayType(
                    composite(array.element(), other.element()), otherKnowsMore ? other.length() : array.length());
        }
        if (left instanceof FunctionType function && right instanceof FunctionType other) {
            return compositeFunction(function, other);
        }
        return left;
    }

    public static QualifiedType composite(QualifiedType left, QualifiedType right) {
        return left.withType(composite(left.type(), right.type()));
    }

    private static FunctionType compositeFunction(FunctionType left, FunctionType right) {
        FunctionType richer = left.hasPrototype() ? left : right;
        List<CType> parameters = new ArrayList<>(richer.parameters());
        if (left.hasPrototype() && right.hasPrototype()) {
            for (int i = 0; i < parameters.size(); i++) {
                parameters.set(
                        i, composite(parameters.get(i), right.parameters().get(i)));
            }
        }
        return new FunctionType(
                composite(left.result(), right.result()), parameters, richer.isVariadic(), richer.hasPrototype());
    }

    private static boolean lengthsAgree(ArrayType left, ArrayType right) {
        return !(left.length() instanceof ArrayType.Fixed && right.length() instanceof ArrayType.Fixed)
                || left.count() == right.count();
    }

    private static boolean functionsAgree(FunctionType left, FunctionType right) {
        if (!compatible(left.result(), right.result())) {
            return false;
        }
        if (!left.hasPrototype() || !right.hasPrototype()) {
            FunctionType prototype = left.hasPrototype() ? left : right;
            return !prototype.isVariadic() && prototype.parameters().stream().allMatch(Compatibility::promotesToItself);
        }
        if (left.isVariadic() != right.isVariadic()
                || left.parameters().size() != right.parameters().size()) {
            return false;
        }
        for (int i = 0; i < left.parameters().size(); i++) {
            CType first = left.parameters().get(i);
            CType second = right.parameters().get(i);
            if (!compatible(first, second) && !standsFor(first, second) && !standsFor(second, first)) {
                return false;
            }
        }
        return true;
    }

    private static boolean standsFor(CType parameter, CType other) {
        return parameter instanceof RecordType union
                && union.isTransparent()
                && union.fields().stream()
                        .anyMatch(field -> compatible(field.type().type(), other));
    }

    private static boolean promotesToItself(CType type) {
        return type instanceof FloatingType floating
                ? !floating.name().equals("float")
                : !type.isInteger() || type.size() >= Integer.BYTES;
    }
}
