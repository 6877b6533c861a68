package dev.tamp.opt.edit;

import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** Takes values apart and puts them together as little-endian memory would. */
public final class Bytes {
    private Bytes() {}

    /** Whether all of a type's bytes can be reached through integer operations that every target has. */
    public static boolean isDivisible(Type type) {
        return type.size() <= Long.BYTES || type == Type.I128;
    }

    /** The value of {@code type} that lies {@code offset} bytes into {@code whole}. */
    public static Value extract(Builder builder, Value whole, int offset, Type type) {
        if (whole.type().size() == type.size()) {
            return reinterpret(builder, whole, type);
        }
        Value bits = reinterpret(builder, whole, integerLike(whole.type()));
        if (offset != 0) {
            bits = builder.binary(Opcode.LSHR, bits, (long) offset * Byte.SIZE);
        }
        return reinterpret(builder, builder.convert(Opcode.TRUNC, integerLike(type), bits), type);
    }

    /** The integer of {@code type} that holds {@code part} at {@code offset}, which may be negative, and else zeros. */
    public static Value place(Builder builder, Value part, int offset, Type type) {
        Value bits = reinterpret(builder, part, integerLike(part.type()));
        if (offset < 0) {
            bits = builder.binary(Opcode.LSHR, bits, (long) -offset * Byte.SIZE);
        }
        bits = builder.resize(bits, type, false);
        return offset > 0 ? builder.binary(Opcode.SHL, bits, (long) offset * Byte.SIZE) : bits;
    }

    /** The value of {@code type} whose bytes all equal {@code fill}. Above eight bytes, that must be a constant. */
    public static Value repeat(Builder builder, Value fill, Type type) {
        long everyByte = 0x0101010101010101L;
        if (fill.isConstant()) {
            long pattern = fill.constant().unsigned() * everyByte;
            return builder.constant(new Constant(type, pattern, pattern));
        }
        Value wide = builder.resize(fill, integerLike(type), false);
        return reinterpret(builder, type == Type.I8 ? wide : builder.binary(Opcode.MUL, wide, everyByte), type);
    }

    public static Value reinterpret(Builder builder, Value value, Type type) {
        return value.type() == type ? value : builder.convert(Opcode.BITCAST, type, value);
    }

    public static Type integerLike(Type type) {
        return Type.integerOfSize(type.size());
    }
}
