package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Field;
import dev.tamp.c.type.IntegerType;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The builtins that compute as if with unlimited precision, and say whether the result fits its type. */
final class OverflowBuiltins {
    private static final Pattern NAME = Pattern.compile("([su]?)(add|sub|mul)(l{0,2})_overflow(_p)?");

    /** A number that no type of the target may hold; if it {@code carries}, even its magnitude is too large. */
    private record SignAndMagnitude(Expr isNegative, Expr magnitude, Expr carries) {}

    private final Sema sema;
    private final Operations operations;

    OverflowBuiltins(Sema sema) {
        this.sema = sema;
        operations = sema.operations;
    }

    static boolean has(String stem) {
        return NAME.matcher(stem).matches();
    }

    static Opcode check(Opcode operation, boolean isSigned) {
        return Opcode.valueOf((isSigned ? "S" : "U") + operation.name() + "_OVERFLOWS");
    }

    Expr apply(BuiltinCall call) {
        MatchResult name = NAME.matcher(call.stem()).results().findFirst().orElseThrow();
        Opcode operation = Opcode.valueOf(name.group(2).toUpperCase(Locale.ROOT));
        CType given = name.group(1).isEmpty()
                ? null
                : BitBuiltins.typeOfSuffix(name.group(3), name.group(1).equals("s"), sema.types);
        Expr left = given == null ? call.value(0) : call.as(0, given);
        Expr right = given == null ? call.value(1) : call.as(1, given);
        Place target = name.group(4) == null ? sema.places.dereference(call.value(2), call.location()) : null;
        CType type = target == null ? call.value(2).type() : target.type();
        if (!left.type().isInteger() || !right.type().isInteger() || !type.isInteger() || type.isBool()) {
            throw call.reject("needs integers");
        }
        int width = call.written(2) instanceof Place place && place.bitField() instanceof Field.Bits bits
                ? bits.width()
                : (int) type.size() * Byte.SIZE;
        Expr overflows = operations.let(
                left,
                right,
                (a, b) -> operations.let(overflows(operation, a, b, type, width, call), answer -> {
                    Expr result = operations.binary(
                            operation, sema.conversions.convert(a, type), sema.conversions.convert(b, type));
                    return operations.after(target == null ? call.value(2) : operations.store(target, result), answer);
                }));
        return sema.conversions.convert(overflows, sema.types.bool());
    }

    /** Computes in the narrowest type that holds both operands and every result, and checks both steps. */
    private Expr overflows(Opcode operation, Expr left, Expr right, CType type, int width, BuiltinCall call) {
        boolean isSigned = mayBeNegative(left) || mayBeNegative(right) || type.isSigned();
        long size = Math.max(Math.max(sizeFor(left, isSigned), sizeFor(right, isSigned)), sizeFor(type, isSigned));
        long widest = Math.max(
                Math.max(left.type().size(), right.type().size()),
                Math.max(type.size(), 2 * sema.types.size().size()));
        if (size > widest) {
            IntegerType unsigned = sema.types.integerOfSize(widest, false);
            return exceeds(exactly(operation, split(left, unsigned), split(right, unsigned)), type.isSigned(), width);
        }
        CType wide = sema.types.integerOfSize(size, isSigned);
        Expr a = sema.conversions.convert(left, wide);
        Expr b = sema.conversions.convert(right, wide);
        Expr exceedsWide = operations.compare(check(operation, isSigned), a, b, call.location());
        long unused = size * Byte.SIZE - width;
        if (unused == 0) {
            return exceedsWide;
        }
        Expr result = operations.binary(operation, a, b);
        Expr kept = operations.binary(
                type.isSigned() ? Opcode.ASHR : Opcode.LSHR, operations.binary(Opcode.SHL, result, unused), unused);
        return operations.binary(Opcode.OR, exceedsWide, operations.compare(Opcode.NE, kept, result, call.location()));
    }

    private SignAndMagnitude split(Expr value, IntegerType unsigned) {
        Expr no = sema.constants.truth(false, value.location());
        Expr bits = sema.conversions.convert(value, unsigned);
        Expr isNegative = value.type().isSigned() ? operations.compare(Opcode.SLT, value, 0) : no;
        return new SignAndMagnitude(
                isNegative, choose(isNegative, sema.operators.negate(bits, value.location()), bits), no);
    }

    private SignAndMagnitude exactly(Opcode operation, SignAndMagnitude left, SignAndMagnitude right) {
        Expr a = left.magnitude();
        Expr b = right.magnitude();
        int location = a.location();
        Expr signsDiffer = operations.binary(Opcode.XOR, left.isNegative(), right.isNegative());
        if (operation == Opcode.MUL) {
            return new SignAndMagnitude(
                    signsDiffer,
                    operations.binary(Opcode.MUL, a, b),
                    operations.compare(Opcode.UMUL_OVERFLOWS, a, b, location));
        }
        Expr subtracts = operations.binary(Opcode.XOR, signsDiffer, operation == Opcode.SUB ? 1 : 0);
        Expr borrows = operations.compare(Opcode.ULT, a, b, location);
        Expr distance = choose(borrows, operations.binary(Opcode.SUB, b, a), operations.binary(Opcode.SUB, a, b));
        return new SignAndMagnitude(
                operations.binary(Opcode.XOR, left.isNegative(), operations.binary(Opcode.AND, subtracts, borrows)),
                choose(subtracts, distance, operations.binary(Opcode.ADD, a, b)),
                choose(subtracts, left.carries(), operations.compare(Opcode.UADD_OVERFLOWS, a, b, location)));
    }

    private Expr exceeds(SignAndMagnitude number, boolean isSigned, int width) {
        Expr magnitude = number.magnitude();
        BigInteger range = BigInteger.ONE.shiftLeft(isSigned ? width - 1 : width);
        Expr limit = choose(
                number.isNegative(),
                literalLike(magnitude, isSigned ? range : BigInteger.ZERO),
                literalLike(magnitude, range.subtract(BigInteger.ONE)));
        return operations.binary(
                Opcode.OR, number.carries(), operations.compare(Opcode.UGT, magnitude, limit, magnitude.location()));
    }

    private static Expr literalLike(Expr model, BigInteger value) {
        return new Expr.Literal(Constant.of(model.type().valueType(), value), model.type(), model.location());
    }

    private Expr choose(Expr condition, Expr whenTrue, Expr whenFalse) {
        return operations.choose(condition, whenTrue, whenFalse, condition.location());
    }

    private static boolean mayBeNegative(Expr value) {
        return value instanceof Expr.Literal literal
                ? literal.toBigInteger().signum() < 0
                : value.type().isSigned();
    }

    private static long sizeFor(Expr value, boolean isSigned) {
        return value instanceof Expr.Literal literal && literal.toBigInteger().bitLength() < Integer.SIZE
                ? Integer.BYTES
                : sizeFor(value.type(), isSigned);
    }

    private static long sizeFor(CType type, boolean isSigned) {
        return Math.max(isSigned && !type.isSigned() ? 2 * type.size() : type.size(), Integer.BYTES);
    }
}
