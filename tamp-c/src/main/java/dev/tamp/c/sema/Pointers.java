package dev.tamp.c.sema;

import dev.tamp.c.ast.AddressConstant;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Compatibility;
import dev.tamp.c.type.PointerType;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Opcode;
import org.jspecify.annotations.Nullable;

/** Arithmetic and comparisons on pointers. */
final class Pointers {
    private final Sema sema;

    Pointers(Sema sema) {
        this.sema = sema;
    }

    static boolean isNull(Expr value) {
        return value instanceof Expr.Literal literal
                && literal.value().isZero()
                && (value.type().isInteger()
                        || (value.type() instanceof PointerType pointer
                                && pointer.target().isVoid()
                                && pointer.pointee().qualifiers() == 0));
    }

    /** The operation on two values, of which one is a pointer; null if there is none. */
    @Nullable
    Expr binary(BinaryOperator operator, Expr left, Expr right, int location) {
        boolean bothArePointers = left.type() instanceof PointerType && right.type() instanceof PointerType;
        if (!bothArePointers && !left.type().isInteger() && !right.type().isInteger()) {
            return null;
        }
        if (operator.isComparison()) {
            return compare(operator, left, right, location);
        }
        if (operator == BinaryOperator.ADD && !bothArePointers) {
            return left.type().isInteger()
                    ? advance(right, left, false, location)
                    : advance(left, right, false, location);
        }
        if (operator == BinaryOperator.SUBTRACT && !left.type().isInteger()) {
            return bothArePointers ? distance(left, right, location) : advance(left, right, true, location);
        }
        return null;
    }

    /** The bytes that so many elements take up. */
    Expr scaled(Expr count, CType element, int location) {
        Expr wide = sema.conversions.convert(count, sema.types.pointerDifference());
        Expr size = elementSize(element, location);
        return size instanceof Expr.Literal literal && literal.value().low() == 1
                ? wide
                : sema.operations.binary(Opcode.MUL, wide, size);
    }

    private Expr elementSize(CType element, int location) {
        return sema.conversions.convert(sema.sizes.sizeOf(element, location), sema.types.pointerDifference());
    }

    private Expr advance(Expr pointer, Expr count, boolean backwards, int location) {
        Expr bytes = scaled(count, targetOf(pointer), location);
        Expr offset = backwards
                ? sema.operations.binary(Opcode.SUB, sema.operations.number(0, bytes.type(), location), bytes)
                : bytes;
        // A null pointer plus an address, an old way to make a pointer, is based on no object.
        return sema.operations.binary(
                pointer instanceof Expr.Literal ? Opcode.ADD : Opcode.PTRADD, pointer, offset, null, location);
    }

    private @Nullable Expr distance(Expr left, Expr right, int location) {
        if (!Compatibility.compatibleIgnoringQualifiers(targetOf(left), targetOf(right))) {
            return null;
        }
        CType type = sema.types.pointerDifference();
        Long known = knownDistance(left, right);
        Expr bytes = known != null
                ? Expr.Literal.of(known, type, location)
                : sema.operations.binary(
                        Opcode.SUB,
                        sema.conversions.convert(left, type),
                        sema.conversions.convert(right, type),
                        null,
                        location);
        Expr size = elementSize(targetOf(left), location);
        return size instanceof Expr.Literal literal && literal.value().low() <= 1
                ? bytes
                : sema.operations.binary(Opcode.SDIV, bytes, size, Flag.EXACT, location);
    }

    private static @Nullable Long knownDistance(Expr left, Expr right) {
        return AddressConstant.of(left) instanceof AddressConstant a
                        && AddressConstant.of(right) instanceof AddressConstant b
                        && a.sharesBaseWith(b)
                ? a.offset() - b.offset()
                : null;
    }

    private Expr compare(BinaryOperator operator, Expr left, Expr right, int location) {
        CType type = left.type().isInteger() ? right.type() : left.type();
        if (left.type().isInteger() || right.type().isInteger()) {
            if (!isNull(left) && !isNull(right)) {
                sema.warn(Warning.GENERAL, location, "comparison between a pointer and an integer");
            }
        } else if (!targetOf(left).isVoid()
                && !targetOf(right).isVoid()
                && !Compatibility.compatibleIgnoringQualifiers(targetOf(left), targetOf(right))) {
            sema.warn(Warning.GENERAL, location, "comparison of distinct pointer types");
        }
        Long known = knownDistance(left, right);
        if (known != null) {
            CType difference = sema.types.pointerDifference();
            return sema.operations.compare(
                    operator.opcode(difference), Expr.Literal.of(known, difference, location), 0);
        }
        if (operator.isEquality()
                && isNull(right)
                && AddressConstant.of(left) instanceof AddressConstant address
                && address.isNeverNull()) {
            return sema.constants.truth(operator == BinaryOperator.NOT_EQUAL, location);
        }
        return sema.operations.compare(
                operator.opcode(type),
                sema.conversions.convert(left, type),
                sema.conversions.convert(right, type),
                location);
    }

    static CType targetOf(Expr pointer) {
        return ((PointerType) pointer.type()).target();
    }
}
