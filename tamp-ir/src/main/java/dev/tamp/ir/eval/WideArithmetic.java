package dev.tamp.ir.eval;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import java.math.BigInteger;

/**
 * Operations on two integers of any width, computed exactly and then wrapped. It serves 128 bits; {@link
 * NarrowArithmetic} gives the same results faster for the rest.
 */
final class WideArithmetic {
    private WideArithmetic() {}

    static Constant apply(Opcode opcode, Constant left, Constant right) {
        boolean signed = switch (opcode) {
            case SMULH, SDIV, SREM, ASHR, SADD_OVERFLOWS, SSUB_OVERFLOWS, SMUL_OVERFLOWS -> true;
            default -> opcode.isSignedComparison();
        };
        BigInteger first = left.toBigInteger(signed);
        BigInteger second = right.toBigInteger(signed);
        if (opcode.isComparison()) {
            // The narrow comparison of the order with zero, signed or not, answers for the wide one.
            Constant order = Constant.of(left.type(), first.subtract(second).signum() + 1);
            return NarrowArithmetic.apply(opcode, order, Constant.of(left.type(), 1));
        }
        BigInteger exact = compute(opcode, left.type().bits(), first, second);
        Constant wrapped = Constant.of(left.type(), exact);
        return opcode.kind() == Opcode.Kind.OVERFLOW_CHECK
                ? Constant.of(!wrapped.toBigInteger(signed).equals(exact))
                : wrapped;
    }

    private static BigInteger compute(Opcode opcode, int bits, BigInteger left, BigInteger right) {
        int amount = right.intValue() & (bits - 1);
        return switch (opcode) {
            case ADD, PTRADD, SADD_OVERFLOWS, UADD_OVERFLOWS -> left.add(right);
            case SUB, SSUB_OVERFLOWS, USUB_OVERFLOWS -> left.subtract(right);
            case MUL, SMUL_OVERFLOWS, UMUL_OVERFLOWS -> left.multiply(right);
            case SMULH, UMULH -> left.multiply(right).shiftRight(bits);
            case SDIV, UDIV -> left.divide(right);
            case SREM, UREM -> left.remainder(right);
            case AND -> left.and(right);
            case OR -> left.or(right);
            case XOR -> left.xor(right);
            case SHL -> left.shiftLeft(amount);
            case LSHR, ASHR -> left.shiftRight(amount);
            case ROTL -> left.shiftLeft(amount).or(left.shiftRight(bits - amount));
            case ROTR -> left.shiftRight(amount).or(left.shiftLeft(bits - amount));
            default -> throw new IllegalArgumentException(opcode + " does not take two integers");
        };
    }
}
