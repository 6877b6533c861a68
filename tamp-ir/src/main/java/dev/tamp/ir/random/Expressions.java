package dev.tamp.ir.random;

import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.Arrays;
import java.util.List;

/** Writes pure operations, each guarded so that its result is defined. */
final class Expressions {
    /** An operation, a flag for it, and the check that tells when the flag would be broken. */
    private record Promise(Opcode opcode, Flag flag, Opcode check) {}

    private static final List<Promise> PROMISES = List.of(
            new Promise(Opcode.ADD, Flag.NO_SIGNED_WRAP, Opcode.SADD_OVERFLOWS),
            new Promise(Opcode.SUB, Flag.NO_SIGNED_WRAP, Opcode.SSUB_OVERFLOWS),
            new Promise(Opcode.MUL, Flag.NO_SIGNED_WRAP, Opcode.SMUL_OVERFLOWS),
            new Promise(Opcode.ADD, Flag.NO_UNSIGNED_WRAP, Opcode.UADD_OVERFLOWS),
            new Promise(Opcode.SUB, Flag.NO_UNSIGNED_WRAP, Opcode.USUB_OVERFLOWS),
            new Promise(Opcode.MUL, Flag.NO_UNSIGNED_WRAP, Opcode.UMUL_OVERFLOWS));
    private static final List<Opcode> LOGICAL = List.of(Opcode.AND, Opcode.OR, Opcode.XOR);
    private static final List<Opcode> COMMON =
            List.of(Opcode.ADD, Opcode.SUB, Opcode.MUL, Opcode.AND, Opcode.OR, Opcode.XOR);
    private static final List<Opcode> RARE = List.of(Opcode.SMULH, Opcode.UMULH, Opcode.ROTL, Opcode.ROTR);
    private static final List<Opcode> SHIFTS = List.of(Opcode.SHL, Opcode.LSHR, Opcode.ASHR);
    private static final List<Opcode> DIVISIONS = List.of(Opcode.SDIV, Opcode.UDIV, Opcode.SREM, Opcode.UREM);
    private static final List<Opcode> INTEGER_UNARY = ofKind(Opcode.Kind.INTEGER_UNARY);
    private static final List<Opcode> INTEGER_COMPARE = ofKind(Opcode.Kind.INTEGER_COMPARE);
    private static final List<Opcode> OVERFLOW_CHECKS = ofKind(Opcode.Kind.OVERFLOW_CHECK);
    private static final List<Opcode> FLOAT_BINARY = ofKind(Opcode.Kind.FLOAT_BINARY);
    private static final List<Opcode> FLOAT_COMPARE = ofKind(Opcode.Kind.FLOAT_COMPARE);

    private final Scope scope;
    private final Dice dice;
    private final Builder out;

    Expressions(Scope scope) {
        this.scope = scope;
        this.dice = scope.dice;
        this.out = scope.out;
    }

    static List<Opcode> ofKind(Opcode.Kind kind) {
        return Arrays.stream(Opcode.values())
                .filter(opcode -> opcode.kind() == kind)
                .toList();
    }

    Value any() {
        Type type = scope.world.type();
        return switch (dice.below(12)) {
            case 0 -> condition();
            case 1 -> out.select(condition(), scope.operand(type), scope.operand(type));
            case 2 -> scope.convert(scope.value(scope.world.type()), type);
            default -> type.isFloat() ? floating(type) : integer(type);
        };
    }

    Value condition() {
        Type type = scope.world.type();
        return switch (dice.below(10)) {
            case 0 -> binary(dice.pick(LOGICAL), Type.BOOL);
            case 1 -> out.binary(dice.pick(LOGICAL), condition(), condition());
            case 2 -> binary(dice.pick(OVERFLOW_CHECKS), scope.world.integerType());
            case 3 ->
                out.binary(dice.oneIn(2) ? Opcode.EQ : Opcode.NE, binary(Opcode.AND, scope.world.integerType()), 0);
            default -> binary(dice.pick(type.isFloat() ? FLOAT_COMPARE : INTEGER_COMPARE), type);
        };
    }

    private Value binary(Opcode opcode, Type type) {
        return out.binary(opcode, dice.oneIn(10) ? scope.constant(type) : scope.value(type), scope.operand(type));
    }

    private Value floating(Type type) {
        // A wide square root or bit pattern would need more of the C library than every target has.
        boolean narrow = type.bits() <= Long.SIZE;
        return switch (dice.below(10)) {
            case 0 -> out.unary(dice.oneIn(2) ? Opcode.FNEG : Opcode.FABS, scope.value(type));
            case 1 -> out.unary(narrow ? Opcode.FSQRT : Opcode.FNEG, out.unary(Opcode.FABS, scope.value(type)));
            case 2 ->
                narrow
                        ? out.convert(Opcode.BITCAST, type, scope.value(Type.integerOfSize(type.size())))
                        : scope.value(type);
            default -> binary(dice.pick(FLOAT_BINARY), type);
        };
    }

    private Value integer(Type type) {
        return switch (dice.below(16)) {
            case 0 -> binary(dice.pick(RARE), type);
            case 1, 2 -> out.binary(dice.pick(SHIFTS), scope.value(type), shiftAmount(type));
            case 3, 4 -> out.binary(dice.pick(DIVISIONS), scope.value(type), divisor(type));
            case 5 -> bitOperation(type);
            case 6 -> checkedPromise(type);
            case 7 -> safePromise(type);
            default -> binary(dice.pick(COMMON), type);
        };
    }

    private Value shiftAmount(Type type) {
        return dice.oneIn(2)
                ? out.constant(type, dice.below(type.bits()))
                : out.binary(Opcode.AND, scope.value(type), type.bits() - 1);
    }

    /** Neither 0 nor -1. */
    private Value divisor(Type type) {
        Constant constant = dice.constant(type);
        if (dice.oneIn(2) && !constant.isZero() && !constant.equals(Constant.of(type, -1))) {
            return out.constant(constant);
        }
        Value value = scope.value(type);
        Value traps = out.binary(Opcode.ULE, out.binary(Opcode.ADD, value, 1), 1);
        return out.select(traps, out.constant(type, 7), value);
    }

    private Value bitOperation(Type type) {
        Opcode opcode = dice.pick(INTEGER_UNARY);
        Value operand = scope.value(type);
        Value result = out.unary(opcode, operand);
        return opcode == Opcode.CLZ || opcode == Opcode.CTZ
                ? out.select(out.binary(Opcode.EQ, operand, 0), out.constant(type, type.bits()), result)
                : result;
    }

    /** A flag that may be broken, though only in the arm of a select that is then not chosen. */
    private Value checkedPromise(Type type) {
        Promise promise = dice.pick(PROMISES);
        Value result = binary(promise.opcode(), type).with(promise.flag());
        Value overflows = out.binary(promise.check(), result.operand(0), result.operand(1));
        return out.select(overflows, scope.operand(type), result);
    }

    /** A flag that holds because the operands are small. */
    private Value safePromise(Type type) {
        int half = type.bits() / 2;
        Value small = out.binary(Opcode.ASHR, scope.value(type), half);
        if (dice.oneIn(3)) {
            int amount = dice.between(1, Math.min(half, Integer.SIZE) - 1);
            Value scaled = out.binary(Opcode.SHL, small, amount).with(Flag.NO_SIGNED_WRAP);
            int back = dice.between(1, amount);
            return (dice.oneIn(2) ? out.binary(Opcode.ASHR, scaled, back) : out.binary(Opcode.SDIV, scaled, 1L << back))
                    .with(Flag.EXACT);
        }
        Value other = dice.oneIn(2)
                ? out.constant(type, dice.between(-7, 7))
                : out.binary(Opcode.ASHR, scope.value(type), half);
        return out.binary(dice.pick(PROMISES).opcode(), small, other).with(Flag.NO_SIGNED_WRAP);
    }
}
