package dev.tamp.ir.eval;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;

/** Operations on two integers of up to 64 bits. The caller has ruled out traps and oversized shifts. */
final class NarrowArithmetic {
    private NarrowArithmetic() {}

    static Constant apply(Opcode opcode, Constant left, Constant right) {
        return opcode.kind() == Opcode.Kind.INTEGER_BINARY
                ? Constant.of(left.type(), compute(opcode, left.type(), left.low(), right.low()))
                : Constant.of(test(opcode, left.type(), left.low(), right.low()));
    }

    private static long compute(Opcode opcode, Type type, long left, long right) {
        long mask = type.mask();
        int bits = type.bits();
        // With one factor moved to the top of its word, the product's upper word is the wanted half.
        int unusedBits = Long.SIZE - bits;
        return switch (opcode) {
            case ADD, PTRADD -> left + right;
            case SUB -> left - right;
            case MUL -> left * right;
            case SMULH -> Math.multiplyHigh(left << unusedBits, right);
            case UMULH -> Math.unsignedMultiplyHigh(left << unusedBits, right & mask);
            case SDIV -> left / right;
            case SREM -> left % right;
            case UDIV -> Long.divideUnsigned(left & mask, right & mask);
            case UREM -> Long.remainderUnsigned(left & mask, right & mask);
            case AND -> left & right;
            case OR -> left | right;
            case XOR -> left ^ right;
            case SHL -> left << right;
            case LSHR -> (left & mask) >>> right;
            case ASHR -> left >> right;
            case ROTL -> (left << (right & (bits - 1))) | ((left & mask) >>> (-right & (bits - 1)));
            case ROTR -> compute(Opcode.ROTL, type, left, -right);
            default -> throw new IllegalArgumentException(opcode + " does not take two integers");
        };
    }

    /** Sign extension keeps the unsigned order, so comparisons need no mask. */
    private static boolean test(Opcode opcode, Type type, long left, long right) {
        return switch (opcode) {
            case EQ -> left == right;
            case NE -> left != right;
            case SLT -> left < right;
            case SLE -> left <= right;
            case SGT -> left > right;
            case SGE -> left >= right;
            case ULT, USUB_OVERFLOWS -> Long.compareUnsigned(left, right) < 0;
            case ULE -> Long.compareUnsigned(left, right) <= 0;
            case UGT -> Long.compareUnsigned(left, right) > 0;
            case UGE -> Long.compareUnsigned(left, right) >= 0;
            case SADD_OVERFLOWS -> (type.wrap(left + right) < left) != (right < 0);
            case SSUB_OVERFLOWS -> (type.wrap(left - right) > left) != (right < 0);
            case UADD_OVERFLOWS -> Long.compareUnsigned(type.wrap(left + right), left) < 0;
            case SMUL_OVERFLOWS ->
                compute(Opcode.SMULH, type, left, right) != type.wrap(left * right) >> (Long.SIZE - 1);
            case UMUL_OVERFLOWS -> compute(Opcode.UMULH, type, left, right) != 0;
            default -> throw new IllegalArgumentException(opcode + " does not take two integers");
        };
    }
}
