package dev.tamp.ir.random;

import dev.tamp.ir.Builder;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.SoftFloat;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * The values that dominate the point being written, and the digest that makes them count. All are defined, and none is
 * an address, which would differ from run to run.
 */
final class Scope {
    final World world;
    final Dice dice;
    final Builder out;

    /** A running I32 hash of what the function has computed. */
    Value digest;

    private final List<Value> values = new ArrayList<>();

    Scope(World world, Builder out) {
        this.world = world;
        this.dice = world.dice;
        this.out = out;
        digest = out.constant(Type.I32, 1);
    }

    void add(Value value) {
        values.add(value);
    }

    int mark() {
        return values.size();
    }

    /** Forgets the values added since the mark. */
    void reset(int mark) {
        values.subList(mark, values.size()).clear();
    }

    Value constant(Type type) {
        return out.constant(dice.constant(type));
    }

    /** A value or a constant. */
    Value operand(Type type) {
        return dice.oneIn(4) ? constant(type) : value(type);
    }

    /** A value, more likely a recent one, and converted if need be. */
    Value value(Type type) {
        if (values.isEmpty()) {
            return constant(type);
        }
        int start = dice.oneIn(2) ? values.size() - 1 : dice.below(values.size());
        for (int i = start; i >= 0; i--) {
            if (values.get(i).type() == type && !dice.oneIn(3)) {
                return values.get(i);
            }
        }
        return convert(values.get(start), type);
    }

    /** Some defined conversion. */
    Value convert(Value value, Type type) {
        Type from = value.type();
        if (from == type) {
            return value;
        }
        if (type == Type.BOOL) {
            return out.binary(from.isFloat() ? Opcode.FLT : Opcode.SLT, value, constant(from));
        }
        if (from == Type.BOOL) {
            return type.isFloat() || dice.oneIn(2)
                    ? out.select(value, constant(type), constant(type))
                    : out.convert(Opcode.ZEXT, type, value);
        }
        boolean signed = dice.oneIn(2);
        if (from.isInteger()) {
            return type.isInteger()
                    ? out.resize(value, type, signed)
                    : out.convert(signed ? Opcode.STOF : Opcode.UTOF, type, value);
        }
        return type.isFloat() ? out.convert(Opcode.FCONVERT, type, value) : floatToInteger(value, type, signed);
    }

    private Value floatToInteger(Value value, Type type, boolean signed) {
        BigInteger limit = BigInteger.ONE.shiftLeft(signed ? type.bits() - 1 : type.bits());
        Value magnitude = out.unary(Opcode.FABS, value);
        Value fits = out.binary(Opcode.FLT, magnitude, out.constant(SoftFloat.fromInteger(value.type(), limit)));
        Value converted = signed ? out.convert(Opcode.FTOS, type, value) : out.convert(Opcode.FTOU, type, magnitude);
        return out.select(fits, converted, constant(type));
    }

    /** The value with all its bits defined: a NaN becomes zero. */
    Value withoutNaN(Value value) {
        return value.type().isFloat()
                ? out.select(out.binary(Opcode.FUNORDERED, value, value), out.constant(value.type(), 0), value)
                : value;
    }

    /** Mixes most values since the mark into the digest. That keeps them alive until here, and leaves some dead. */
    void observeSince(int mark) {
        for (Value value : values.subList(mark, values.size())) {
            if (!dice.oneIn(4)) {
                observe(value);
            }
        }
    }

    void observeAllSince(int mark) {
        values.subList(mark, values.size()).forEach(this::observe);
    }

    void observe(Value value) {
        Type type = value.type();
        if (type.isFloat() && type.bits() > Long.SIZE) {
            Value rounded = out.convert(Opcode.FCONVERT, Type.F64, value);
            observe(rounded);
            Value rest = out.binary(Opcode.FSUB, value, out.convert(Opcode.FCONVERT, type, rounded));
            observe(out.convert(Opcode.FCONVERT, Type.F64, rest));
        } else if (type.isFloat()) {
            observe(out.convert(Opcode.BITCAST, Type.integerOfSize(type.size()), withoutNaN(value)));
        } else if (type.bits() > Integer.SIZE) {
            // Multiplying one half keeps equal halves from cancelling.
            Value upper = out.binary(Opcode.MUL, out.binary(Opcode.LSHR, value, type.bits() / 2), 5);
            observe(out.resize(out.binary(Opcode.ADD, value, upper), Type.integerOfSize(type.size() / 2), false));
        } else {
            Value word = out.resize(value, Type.I32, type != Type.BOOL && dice.oneIn(2));
            digest = out.binary(Opcode.ADD, out.binary(Opcode.MUL, digest, 33), word);
        }
    }
}
