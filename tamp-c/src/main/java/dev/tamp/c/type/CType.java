package dev.tamp.c.type;

import dev.tamp.ir.Type;

/** A C type without its qualifiers. Every type knows its own size and alignment on the target it was made for. */
public sealed interface CType
        permits VoidType,
                IntegerType,
                EnumType,
                FloatingType,
                PointerType,
                LaneType,
                ArrayType,
                FunctionType,
                RecordType {
    /** The size in bytes; zero where it is unknown or only known at run time. */
    long size();

    int alignment();

    default boolean isComplete() {
        return true;
    }

    default boolean isInteger() {
        return this instanceof IntegerType || this instanceof EnumType;
    }

    default boolean isReal() {
        return isInteger() || this instanceof FloatingType;
    }

    default boolean isArithmetic() {
        return isReal() || this instanceof ComplexType;
    }

    default boolean isScalar() {
        return isArithmetic() || this instanceof PointerType;
    }

    default boolean isVoid() {
        return this == VoidType.VOID;
    }

    default boolean isBool() {
        return false;
    }

    /** Whether this is a signed integer type. */
    default boolean isSigned() {
        return false;
    }

    /** Whether a value of this type lives in memory and is handled by its address. */
    default boolean isAggregate() {
        return this instanceof RecordType || this instanceof LaneType || this instanceof ArrayType;
    }

    /** Whether the size is only known at run time. */
    default boolean hasVariableSize() {
        return false;
    }

    /** The IR type of a value that is no aggregate. */
    default Type valueType() {
        return switch (this) {
            case FloatingType floating -> floating.format();
            case VoidType _ -> Type.VOID;
            default -> Type.integerOfSize((int) size());
        };
    }

    default QualifiedType unqualified() {
        return new QualifiedType(this, 0, 0);
    }
}
