package dev.tamp.ir.interpret;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.ir.eval.Outcome;
import dev.tamp.ir.eval.SoftFloat;
import java.math.BigInteger;

/**
 * A value at run time, and how much of it compiled code is bound to reproduce.
 *
 * @param unknown the bits that are arbitrary. Masking can clear them, as writing a bit-field in fresh memory does.
 * @param poisoned whether it stems from an arbitrary result, which no masking repairs
 */
record Bits(Constant value, Constant unknown, boolean poisoned) {
    static Bits of(Constant value) {
        return new Bits(value, Constant.of(value.type(), 0), false);
    }

    static Bits of(Type type, long value) {
        return of(Constant.of(type, value));
    }

    static Bits uninitialized(Type type) {
        return new Bits(Constant.of(type, 0), new Constant(type, -1, -1), false);
    }

    static Bits poison(Constant value) {
        return new Bits(value, new Constant(value.type(), -1, -1), true);
    }

    Type type() {
        return value.type();
    }

    /** Whether it is one definite number, or definitely a NaN. */
    boolean isKnown() {
        if (unknown.isZero()) {
            return true;
        }
        // Clearing the unknown bits leaves a NaN only if the known ones make it one.
        return type().isFloat()
                && SoftFloat.isNaN(new Constant(type(), value.low() & ~unknown.low(), value.high() & ~unknown.high()));
    }

    /** The value, for a use that the program's behavior depends on. */
    Constant require(String use) {
        if (!isKnown()) {
            throw Halt.undefined(use + " is an arbitrary value");
        }
        return value;
    }

    long unsigned(String use) {
        return require(use).unsigned();
    }

    /** The result of a pure instruction. */
    static Bits evaluate(Value instruction, Bits[] operands) {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.SELECT && operands[0].isKnown()) {
            return operands[operands[0].value.isZero() ? 2 : 1];
        }
        Constant[] values = new Constant[operands.length];
        boolean known = true;
        boolean poisoned = false;
        for (int i = 0; i < values.length; i++) {
            values[i] = operands[i].value;
            known &= operands[i].isKnown();
            poisoned |= operands[i].poisoned;
        }
        if (opcode.mayTrap() && operands[1].require("the divisor").low() == -1) {
            operands[0].require("the dividend");
        }
        Outcome outcome = Evaluator.evaluate(instruction, values);
        if (!outcome.canFold()) {
            throw Halt.undefined("the division is by zero, or overflows");
        }
        Constant result = outcome.value();
        if (poisoned || !outcome.isDefined()) {
            return poison(result);
        }
        if (opcode == Opcode.BITCAST || opcode == Opcode.FNEG || opcode == Opcode.FABS) {
            Constant unknown = operands[0].unknown;
            return new Bits(result, new Constant(result.type(), unknown.low(), unknown.high()), false);
        }
        if (!known) {
            return withUnknownOperand(opcode, result, operands);
        }
        boolean givesNaN = result.type().isFloat() && SoftFloat.isNaN(result);
        return givesNaN ? new Bits(result, looseBitsOfNaN(result.type()), false) : of(result);
    }

    private static Bits withUnknownOperand(Opcode opcode, Constant result, Bits[] operands) {
        Bits left = operands[0];
        Bits right = operands[operands.length - 1];
        Constant unknown = switch (opcode) {
            case ZEXT, SEXT, TRUNC ->
                Evaluator.convert(opcode, result.type(), left.unknown).value();
            case XOR -> apply(Opcode.OR, left.unknown, right.unknown);
            // These are monotonic, so a bit is unknown where the extreme inputs disagree.
            case AND, OR ->
                apply(
                        Opcode.XOR,
                        apply(opcode, left.least(), right.least()),
                        apply(opcode, left.greatest(), right.greatest()));
            case SHL, LSHR, ASHR -> right.isKnown() ? apply(opcode, left.unknown, right.value) : null;
            default -> null;
        };
        return unknown == null ? poison(result) : new Bits(result, unknown, false);
    }

    private Constant greatest() {
        return apply(Opcode.OR, value, unknown);
    }

    private Constant least() {
        return apply(Opcode.XOR, greatest(), unknown);
    }

    static Constant apply(Opcode opcode, Constant left, Constant right) {
        return Evaluator.binary(opcode, left, right).value();
    }

    /** The sign and the payload, on which processors differ. */
    private static Constant looseBitsOfNaN(Type type) {
        Constant full = SoftFloat.negate(SoftFloat.nan(type, true, BigInteger.ONE.negate()));
        Constant empty = SoftFloat.nan(type);
        return new Constant(type, full.low() ^ empty.low(), full.high() ^ empty.high());
    }
}
