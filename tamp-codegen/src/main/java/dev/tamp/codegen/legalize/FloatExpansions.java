package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.ADD;
import static dev.tamp.ir.Opcode.AND;
import static dev.tamp.ir.Opcode.EQ;
import static dev.tamp.ir.Opcode.FABS;
import static dev.tamp.ir.Opcode.FADD;
import static dev.tamp.ir.Opcode.FEQ;
import static dev.tamp.ir.Opcode.FGE;
import static dev.tamp.ir.Opcode.FNE;
import static dev.tamp.ir.Opcode.FNEG;
import static dev.tamp.ir.Opcode.FSQRT;
import static dev.tamp.ir.Opcode.FSUB;
import static dev.tamp.ir.Opcode.FTOS;
import static dev.tamp.ir.Opcode.FUNORDERED;
import static dev.tamp.ir.Opcode.LSHR;
import static dev.tamp.ir.Opcode.NE;
import static dev.tamp.ir.Opcode.OR;
import static dev.tamp.ir.Opcode.SGE;
import static dev.tamp.ir.Opcode.SGT;
import static dev.tamp.ir.Opcode.SHL;
import static dev.tamp.ir.Opcode.SLE;
import static dev.tamp.ir.Opcode.SLT;
import static dev.tamp.ir.Opcode.STOF;
import static dev.tamp.ir.Opcode.XOR;

import dev.tamp.codegen.rewrite.Bits;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.SoftFloat;
import org.jspecify.annotations.Nullable;

/** Floating-point operations written with the ones that the target has, or as calls to libgcc. */
final class FloatExpansions {
    private final Code code;
    private final Builder builder;
    private final Legality legality;

    FloatExpansions(Code code, Legality legality) {
        this.code = code;
        this.builder = code.builder();
        this.legality = legality;
    }

    /** Expands arithmetic or a comparison. */
    Value expand(Value instruction) {
        Opcode opcode = instruction.opcode();
        Value left = instruction.operand(0);
        Type type = left.type();
        code.requireRoutines(instruction, type);
        if (opcode == FNEG || opcode == FABS) {
            Value bits = Bits.reinterpret(builder, left, Bits.integerLike(type));
            Value magnitude = code.lowBits(bits.type(), type.bits() - 1);
            Value changed = opcode == FABS
                    ? code.binary(AND, bits, magnitude)
                    : code.binary(XOR, bits, code.binary(ADD, magnitude, 1));
            return Bits.reinterpret(builder, changed, type);
        }
        if (opcode == FSQRT) {
            return code.call(squareRootName(type), type, left);
        }
        Value right = instruction.operand(1);
        if (opcode.isComparison()) {
            return compare(opcode, left, right);
        }
        return code.call(routineName(opcode, type) + "3", type, left, right);
    }

    private String squareRootName(Type type) {
        return switch (type) {
            case F32 -> "sqrtf";
            case F64 -> "sqrt";
            default -> type == code.function().target().triple().longDoubleType() ? "sqrtl" : "sqrtf128";
        };
    }

    /** libgcc names an operation as the IR does, without the leading "f". */
    private static String routineName(Opcode opcode, Type type) {
        return "__" + (opcode == FUNORDERED ? "unord" : opcode.toString().substring(1)) + Code.mode(type);
    }

    private Value compare(Opcode opcode, Value left, Value right) {
        if (code.can(FEQ, left.type()) && opcode == FNE) {
            return builder.not(builder.binary(FEQ, left, right));
        }
        if (code.can(FEQ, left.type()) && opcode == FUNORDERED) {
            return builder.not(builder.binary(AND, builder.binary(FEQ, left, left), builder.binary(FEQ, right, right)));
        }
        // Each routine's result stands to zero as its operands stand to each other, and fails that test for a NaN.
        Opcode test = switch (opcode) {
            case FEQ -> EQ;
            case FLT -> SLT;
            case FLE -> SLE;
            case FGT -> SGT;
            case FGE -> SGE;
            default -> NE;
        };
        return code.binary(test, code.call(routineName(opcode, left.type()) + "2", Type.I32, left, right), 0);
    }

    Value convert(Value conversion) {
        Opcode opcode = conversion.opcode();
        Value operand = conversion.operand(0);
        Type from = operand.type();
        Type to = conversion.type();
        Value inline = switch (opcode) {
            case STOF, UTOF -> fromInteger(operand, opcode == STOF, to);
            case FTOS, FTOU -> toInteger(operand, opcode == FTOS, to);
            default -> from == to ? operand : null;
        };
        if (inline != null) {
            return inline;
        }
        code.requireRoutines(conversion, from);
        code.requireRoutines(conversion, to);
        String modes = Code.mode(from) + Code.mode(to);
        String name = switch (opcode) {
            case STOF -> "__float" + modes;
            case UTOF -> "__floatun" + modes;
            case FTOS -> "__fix" + modes;
            case FTOU -> "__fixuns" + modes;
            default -> (to.bits() > from.bits() ? "__extend" : "__trunc") + modes + "2";
        };
        return code.call(name, to, operand);
    }

    private @Nullable Value fromInteger(Value integer, boolean signed, Type to) {
        Type from = integer.type();
        if (from.size() < Type.I32.size()) {
            return builder.convert(STOF, to, code.resize(integer, Type.I32, signed));
        }
        if (from == Type.I128 || !legality.converts(STOF, Type.I64, to)) {
            return null;
        }
        if (from == Type.I32) {
            return builder.convert(STOF, to, code.resize(integer, Type.I64, signed));
        }
        Value isLarge = code.binary(SLT, integer, 0);
        if (to == Type.F80) {
            Value exact = builder.convert(STOF, to, integer);
            return code.select(isLarge, builder.binary(FADD, exact, floatConstant(to, 0x1p64)), exact);
        }
        // Keeping the bit that is shifted out makes the halved number round as the whole one would.
        Value halved = code.binary(OR, code.binary(LSHR, integer, 1), code.binary(AND, integer, 1));
        Value converted = builder.convert(STOF, to, code.select(isLarge, halved, integer));
        return code.select(isLarge, builder.binary(FADD, converted, converted), converted);
    }

    private @Nullable Value toInteger(Value number, boolean signed, Type to) {
        if (to.size() < Type.I32.size()) {
            return code.resize(builder.convert(FTOS, Type.I32, number), to, signed);
        }
        if (to == Type.I128 || !legality.converts(FTOS, number.type(), Type.I64)) {
            return null;
        }
        if (to == Type.I32) {
            return code.resize(builder.convert(FTOS, Type.I64, number), to, signed);
        }
        Value limit = floatConstant(number.type(), 0x1p63);
        Value isLarge = builder.binary(FGE, number, limit);
        Value excess = code.select(isLarge, limit, floatConstant(number.type(), 0));
        Value lowerBits = builder.convert(FTOS, to, builder.binary(FSUB, number, excess));
        return code.binary(XOR, lowerBits, code.binary(SHL, code.resize(isLarge, to, false), Long.SIZE - 1));
    }

    private Value floatConstant(Type type, double value) {
        return builder.constant(SoftFloat.convert(type, Constant.ofDouble(value)));
    }
}
