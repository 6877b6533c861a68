package dev.tamp.opt.scalar;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Effects;
import dev.tamp.opt.analysis.KnownBits;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.math.BigInteger;

/**
 * Replaces division and remainder by a constant with a multiplication by its scaled inverse, after Granlund and
 * Montgomery. With {@code m = ceil(2^k / d)}, the quotient of {@code x} is {@code floor(m * x / 2^k)} as long as the
 * excess {@code m * d - 2^k}, times the largest {@code x}, stays below {@code 2^k}.
 */
public final class DivideByConstants {
    public static final Pass<Function> PASS = Pass.optimization(
                    "divide-by-constant", "Turns division and remainder by constants into multiplications and shifts")
            .obligation("The rounding error of the inverse is too small to change any quotient.")
            .preserves(Analyses.CONTROL_FLOW)
            .runs(DivideByConstants::run);

    /** The multiplier, and how far the upper half of the product is shifted. */
    private record Inverse(BigInteger multiplier, int shift) {
        static Inverse of(BigInteger divisor, int width, int dividendBits) {
            for (int shift = 0; ; shift++) {
                BigInteger scale = BigInteger.ONE.shiftLeft(width + shift);
                BigInteger multiplier = scale.divide(divisor).add(BigInteger.ONE);
                if (multiplier
                                .multiply(divisor)
                                .subtract(scale)
                                .shiftLeft(dividendBits)
                                .compareTo(scale)
                        <= 0) {
                    return new Inverse(multiplier, shift);
                }
            }
        }
    }

    private final Builder builder;
    private final Type type;
    private final int width;
    /** Whether a register holds the whole product. */
    private final boolean hasRoom;

    private DivideByConstants(Builder builder, Type type) {
        this.builder = builder;
        this.type = type;
        width = type.bits();
        hasRoom = type.size() < builder.pointerType().size();
    }

    private static boolean run(Function function, PassContext context) {
        Target target = function.target();
        boolean multiplies = target.triple().architecture() != Triple.Architecture.RISCV
                || target.has(Target.Feature.RISCV_MULTIPLY);
        boolean onlyShifts = context.level().favorsSize() || !multiplies;
        Builder builder = new Builder(function);
        KnownBits bits = new KnownBits(function);
        boolean changed = false;
        for (Block block : function.blocks()) {
            for (Value instruction : block) {
                if (instruction.opcode().mayTrap()
                        && Effects.isSpeculable(instruction)
                        && instruction.type().size() >= Integer.BYTES
                        && (!onlyShifts || Long.bitCount(instruction.operand(1).immediate()) == 1)) {
                    instruction.replaceWith(new DivideByConstants(builder.before(instruction), instruction.type())
                            .expand(instruction, bits));
                    changed = true;
                }
            }
        }
        return changed;
    }

    private Value expand(Value division, KnownBits bits) {
        Value dividend = division.operand(0);
        Constant divisor = division.operand(1).constant();
        boolean signed = division.is(Opcode.SDIV) || division.is(Opcode.SREM);
        boolean isRemainder = division.is(Opcode.SREM) || division.is(Opcode.UREM);
        BigInteger magnitude = divisor.toBigInteger(signed).abs();
        Value quotient;
        if (division.has(Flag.EXACT) && !isRemainder) {
            quotient = exactQuotient(dividend, magnitude, signed);
        } else if (signed) {
            quotient = signedQuotient(dividend, magnitude);
        } else {
            quotient = unsignedQuotient(
                    dividend, magnitude, Long.SIZE - Long.numberOfLeadingZeros(~bits.zeros(dividend) & type.mask()));
        }
        if (isRemainder) {
            return builder.binary(Opcode.SUB, dividend, builder.binary(Opcode.MUL, quotient, magnitude.longValue()));
        }
        return signed && divisor.low() < 0 ? builder.negate(quotient) : quotient;
    }

    private Value exactQuotient(Value dividend, BigInteger divisor, boolean signed) {
        int twos = divisor.getLowestSetBit();
        BigInteger inverse = divisor.shiftRight(twos).modInverse(BigInteger.ONE.shiftLeft(width));
        return builder.binary(
                Opcode.MUL, builder.binary(signed ? Opcode.ASHR : Opcode.LSHR, dividend, twos), inverse.longValue());
    }

    private Value signedQuotient(Value dividend, BigInteger divisor) {
        if (divisor.equals(BigInteger.ONE)) {
            return dividend;
        }
        Value sign = builder.binary(Opcode.ASHR, dividend, width - 1);
        if (divisor.bitCount() == 1) {
            int shift = divisor.getLowestSetBit();
            Value bias = builder.binary(Opcode.LSHR, sign, width - shift);
            return builder.binary(Opcode.ASHR, builder.binary(Opcode.ADD, dividend, bias), shift);
        }
        Inverse inverse = Inverse.of(divisor, width, width - 1);
        return builder.binary(Opcode.SUB, scale(dividend, inverse, true), sign);
    }

    private Value unsignedQuotient(Value dividend, BigInteger divisor, int dividendBits) {
        if (divisor.bitCount() == 1) {
            return builder.binary(Opcode.LSHR, dividend, divisor.getLowestSetBit());
        }
        if (divisor.testBit(width - 1)) {
            return builder.convert(Opcode.ZEXT, type, builder.binary(Opcode.UGE, dividend, divisor.longValue()));
        }
        Inverse inverse = Inverse.of(divisor, width, dividendBits);
        if (!inverse.multiplier.testBit(width)) {
            return scale(dividend, inverse, false);
        }
        int twos = divisor.getLowestSetBit();
        if (twos > 0) {
            return unsignedQuotient(
                    builder.binary(Opcode.LSHR, dividend, twos), divisor.shiftRight(twos), dividendBits - twos);
        }
        // The multiplier has one bit too many: add the dividend once more, halving first so that nothing overflows.
        Value high = scale(dividend, new Inverse(inverse.multiplier.clearBit(width), 0), false);
        Value half = builder.binary(Opcode.LSHR, builder.binary(Opcode.SUB, dividend, high), 1);
        return builder.binary(Opcode.LSHR, builder.binary(Opcode.ADD, half, high), inverse.shift - 1);
    }

    /** The multiplier is positive and fits the width. */
    private Value scale(Value dividend, Inverse inverse, boolean signed) {
        long multiplier = inverse.multiplier.longValue();
        Opcode shift = signed ? Opcode.ASHR : Opcode.LSHR;
        if (hasRoom) {
            Value product =
                    builder.binary(Opcode.MUL, builder.resize(dividend, builder.pointerType(), signed), multiplier);
            return builder.resize(builder.binary(shift, product, width + inverse.shift), type, signed);
        }
        Value high = builder.binary(signed ? Opcode.SMULH : Opcode.UMULH, dividend, multiplier);
        if (signed && inverse.multiplier.testBit(width - 1)) {
            high = builder.binary(Opcode.ADD, high, dividend);
        }
        return builder.binary(shift, high, inverse.shift);
    }
}
