package dev.tamp.c.sema;

import dev.tamp.c.COptions;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.FloatingType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.LaneType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VectorType;
import dev.tamp.c.type.VoidType;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arithmetic, bitwise and comparison operators. It handles real numbers, and hands other operands on. */
public final class Operators {
    private final Sema sema;

    Operators(Sema sema) {
        this.sema = sema;
    }

    public Expr binary(BinaryOperator operator, Expr first, Expr second, int location) {
        Expr left = sema.conversions.value(first);
        Expr right = sema.conversions.value(second);
        Expr result = null;
        if (left.type().isReal() && right.type().isReal()) {
            result = operator.accepts(left.type()) && operator.accepts(right.type())
                    ? real(operator, left, right, location)
                    : null;
        } else if (left.type() instanceof PointerType || right.type() instanceof PointerType) {
            result = sema.pointers.binary(operator, left, right, location);
        } else if (left.type().isArithmetic() && right.type().isArithmetic()) {
            result = sema.complexes.binary(operator, left, right, location);
        } else if (left.type() instanceof VectorType || right.type() instanceof VectorType) {
            result = sema.vectors.binary(operator, left, right, location);
        }
        if (result == null) {
            throw sema.reject(
                    location,
                    "invalid operands to '" + operator + "': " + TypeNames.quoted(left.type()) + " and "
                            + TypeNames.quoted(right.type()));
        }
        return result;
    }

    private Expr real(BinaryOperator operator, Expr left, Expr right, int location) {
        CType type = operator.isShift()
                ? sema.conversions.promotedType(left)
                : sema.conversions.commonArithmetic(left, right);
        warnOfUndefined(operator, type, right, location);
        Expr a = sema.conversions.convert(left, type);
        Expr b = sema.conversions.convert(right, type);
        Opcode opcode = operator.opcode(type);
        if (operator.isComparison()) {
            return sema.operations.compare(opcode, a, b, location);
        }
        boolean mayOverflow = type.isSigned() && (opcode == Opcode.ADD || opcode == Opcode.SUB || opcode == Opcode.MUL);
        if (mayOverflow && sema.isOn(COptions.Flag.TRAPV, "trapv")) {
            return sema.operations.let(a, b, (x, y) -> trapping(opcode, x, y, location));
        }
        return sema.operations.binary(opcode, a, b, mayOverflow ? noOverflow() : null, location);
    }

    /** What may be promised of signed arithmetic. */
    @Nullable
    Flag noOverflow() {
        return sema.isOn(COptions.Flag.WRAPV, "wrapv") ? null : Flag.NO_SIGNED_WRAP;
    }

    private Expr trapping(Opcode opcode, Expr left, Expr right, int location) {
        Operations operations = sema.operations;
        Expr overflows = operations.compare(OverflowBuiltins.check(opcode, true), left, right, location);
        Expr result = operations.binary(opcode, left, right, null, location);
        Expr abort = operations.callRuntime("abort", VoidType.VOID, List.of(), location);
        return operations.choose(overflows, operations.sequence(abort, result), result, location);
    }

    private void warnOfUndefined(BinaryOperator operator, CType type, Expr right, int location) {
        if (!(right instanceof Expr.Literal literal) || !type.isInteger()) {
            return;
        }
        if (operator.isShift() && Long.compareUnsigned(literal.value().low(), type.size() * Byte.SIZE) >= 0) {
            boolean isNegative = literal.toBigInteger().signum() < 0;
            sema.warn(
                    isNegative ? Warning.SHIFT_COUNT_NEGATIVE : Warning.SHIFT_COUNT_OVERFLOW,
                    location,
                    "the shift count is " + (isNegative ? "negative" : "not less than the width of the type"));
        } else if ((operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER)
                && literal.value().isZero()) {
            sema.warn(Warning.DIV_BY_ZERO, location, "division by zero");
        }
    }

    public Expr plus(Expr operand, int location) {
        return sema.conversions.promoted(number(operand, "+", location));
    }

    public Expr negate(Expr operand, int location) {
        Expr value = sema.conversions.promoted(number(operand, "-", location));
        if (value.type() instanceof LaneType) {
            return sema.vectors.map(value, lane -> negate(lane, location));
        }
        return value.type() instanceof FloatingType
                ? sema.operations.unary(Opcode.FNEG, value)
                : real(BinaryOperator.SUBTRACT, sema.operations.number(0, value.type(), location), value, location);
    }

    public Expr complement(Expr operand, int location) {
        Expr value = sema.conversions.promoted(number(operand, "~", location));
        return switch (value.type()) {
            case ComplexType _ -> sema.complexes.conjugate(value);
            case VectorType _ -> sema.vectors.map(value, lane -> complement(lane, location));
            case IntegerType _ -> sema.operations.binary(Opcode.XOR, value, -1);
            default -> throw invalid("~", value, location);
        };
    }

    private Expr number(Expr operand, String operator, int location) {
        if (!operand.type().isArithmetic() && !(operand.type() instanceof VectorType)) {
            throw invalid(operator, operand, location);
        }
        return operand;
    }

    private Rejection invalid(String operator, Expr operand, int location) {
        return sema.reject(location, "invalid operand to '" + operator + "': " + TypeNames.quoted(operand.type()));
    }
}
