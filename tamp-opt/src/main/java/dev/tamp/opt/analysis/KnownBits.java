package dev.tamp.opt.analysis;

import dev.tamp.ir.Edge;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.Arrays;
import java.util.List;

/**
 * The bits of integers of at most 64 bits that are the same on every run, worked out on demand. Answers stay right
 * while a pass replaces values with equal ones.
 */
public final class KnownBits {
    private static final int DEEPEST = 8;
    private static final int MOST_EDGES = 4;

    private long[] zeros = {};
    private long[] ones = {};
    /** The era in which each value was worked out. */
    private int[] visited = {};

    private int era = 1;
    private final Function function;
    private int depth;

    public KnownBits(Function function) {
        this.function = function;
    }

    /** Must be called when an instruction loses a flag. */
    public void forget() {
        era++;
    }

    /** The bits within the value's width that are surely clear. */
    public long zeros(Value value) {
        if (value.isIntegerConstant()) {
            return ~value.immediate() & value.type().mask();
        }
        return visit(value) ? zeros[value.id()] : 0;
    }

    /** The bits within the value's width that are surely set. */
    public long ones(Value value) {
        if (value.isIntegerConstant()) {
            return value.immediate() & value.type().mask();
        }
        return visit(value) ? ones[value.id()] : 0;
    }

    public boolean isNonNegative(Value value) {
        return (zeros(value) & signBit(value.type())) != 0;
    }

    /** A range that holds the value, whose type must {@linkplain Range#supports have ranges}. */
    public Range range(Value value) {
        Type type = value.type();
        if (value.is(Opcode.SEXT)) {
            return range(value.operand(0)).extended(type, true);
        }
        if (value.is(Opcode.UREM) && value.operand(1).isIntegerConstant()) {
            return Range.between(type, 0, value.operand(1).immediate() - 1);
        }
        if (isAddressOfObject(value)) {
            return Range.between(type, 1, -1);
        }
        return Range.between(type, ones(value), ~zeros(value));
    }

    private static boolean isAddressOfObject(Value value) {
        Address address = Address.of(value);
        boolean isObject = address.base().is(Opcode.SLOT)
                || (address.base().is(Opcode.SYMBOL) && address.base().symbol().linkage() != Symbol.Linkage.WEAK);
        return isObject && address.offset() >= 0 && address.offset() <= Short.MAX_VALUE;
    }

    /** How many of the highest bits surely equal the sign bit, counting that one. */
    public int signBits(Value value) {
        int width = value.type().bits();
        int known = Math.max(leading(zeros(value), width), leading(ones(value), width));
        int structural = switch (value.opcode()) {
            case SEXT -> width - value.operand(0).type().bits() + 1;
            case ASHR -> shiftOf(value) + 1;
            default -> 1;
        };
        return Math.clamp(Math.max(known, structural), 1, width);
    }

    private static int leading(long bits, int width) {
        return Long.numberOfLeadingZeros(~(bits << (Long.SIZE - width)));
    }

    private static long signBit(Type type) {
        return 1L << (type.bits() - 1);
    }

    /** The constant amount of a shift, or -1. */
    private static int shiftOf(Value shift) {
        Value amount = shift.operand(1);
        boolean isValid = amount.isIntegerConstant()
                && amount.immediate() >= 0
                && amount.immediate() < shift.type().bits();
        return isValid ? (int) amount.immediate() : -1;
    }

    private boolean visit(Value value) {
        if (!Range.supports(value.type())) {
            return false;
        }
        int id = value.id();
        if (id >= visited.length) {
            int length = function.valueCount() + function.valueCount() / 4;
            zeros = Arrays.copyOf(zeros, length);
            ones = Arrays.copyOf(ones, length);
            visited = Arrays.copyOf(visited, length);
        }
        if (visited[id] != era && depth < DEEPEST) {
            visited[id] = era;
            set(value, 0, 0);
            depth++;
            compute(value);
            depth--;
        }
        return visited[id] == era;
    }

    private void set(Value value, long knownZeros, long knownOnes) {
        zeros[value.id()] = knownZeros & value.type().mask();
        ones[value.id()] = knownOnes & value.type().mask();
    }

    private void compute(Value value) {
        switch (value.opcode()) {
            case PARAMETER -> computeParameter(value);
            case SELECT ->
                set(
                        value,
                        zeros(value.operand(1)) & zeros(value.operand(2)),
                        ones(value.operand(1)) & ones(value.operand(2)));
            case ZEXT, SEXT, TRUNC -> {
                Value source = value.operand(0);
                Type from = source.type();
                if (value.is(Opcode.SEXT)) {
                    set(value, from.wrap(zeros(source)), from.wrap(ones(source)));
                } else {
                    set(value, zeros(source) | ~from.mask(), ones(source));
                }
            }
            case CLZ, CTZ, POPCOUNT -> set(value, -2L * value.type().bits(), 0);
            default -> {
                if (value.opcode().kind() == Opcode.Kind.INTEGER_BINARY) {
                    computeBinary(value, value.operand(0), value.operand(1));
                }
            }
        }
    }

    private void computeBinary(Value value, Value left, Value right) {
        switch (value.opcode()) {
            case AND -> set(value, zeros(left) | zeros(right), ones(left) & ones(right));
            case OR -> set(value, zeros(left) & zeros(right), ones(left) | ones(right));
            case XOR ->
                set(
                        value,
                        (zeros(left) & zeros(right)) | (ones(left) & ones(right)),
                        (zeros(left) & ones(right)) | (ones(left) & zeros(right)));
            case ADD -> computeSum(value, left, zeros(right), ones(right), 0);
            case SUB -> computeSum(value, left, ones(right), zeros(right), 1);
            case MUL -> {
                int trailing = Long.numberOfTrailingZeros(~zeros(left)) + Long.numberOfTrailingZeros(~zeros(right));
                set(value, lowBits(trailing) | ~lowBits(usedBits(left) + usedBits(right)), 0);
            }
            case UDIV -> set(value, ~lowBits(usedBits(left)), 0);
            case UREM -> set(value, ~lowBits(Math.min(usedBits(left), usedBits(right))), 0);
            case SHL, LSHR, ASHR -> computeShift(value, left, shiftOf(value));
            default -> {}
        }
    }

    private int usedBits(Value value) {
        return Long.SIZE
                - Long.numberOfLeadingZeros(~zeros(value) & value.type().mask());
    }

    private static long lowBits(int count) {
        return count >= Long.SIZE ? -1 : (1L << count) - 1;
    }

    /** A bit of the sum is known where both terms are and the least and greatest sums have the same carry. */
    private void computeSum(Value value, Value left, long rightZeros, long rightOnes, int carry) {
        long leftZeros = zeros(left);
        long leftOnes = ones(left);
        long greatest = ~leftZeros + ~rightZeros + carry;
        long least = leftOnes + rightOnes + carry;
        long knownCarries = ~(greatest ^ leftZeros ^ rightZeros) | (least ^ leftOnes ^ rightOnes);
        long known = (leftZeros | leftOnes) & (rightZeros | rightOnes) & knownCarries;
        long nonNegative = value.has(Flag.NO_SIGNED_WRAP) ? leftZeros & rightZeros & signBit(value.type()) : 0;
        set(value, (~greatest & known) | nonNegative, least & known & ~nonNegative);
    }

    private void computeShift(Value value, Value left, int amount) {
        Type type = value.type();
        if (amount < 0) {
            set(value, value.is(Opcode.LSHR) ? ~lowBits(usedBits(left)) : 0, 0);
        } else if (value.is(Opcode.SHL)) {
            set(value, (zeros(left) << amount) | lowBits(amount), ones(left) << amount);
        } else if (value.is(Opcode.LSHR)) {
            set(value, (zeros(left) >>> amount) | ~(type.mask() >>> amount), ones(left) >>> amount);
        } else {
            set(value, type.wrap(zeros(left)) >> amount, type.wrap(ones(left)) >> amount);
        }
    }

    private void computeParameter(Value parameter) {
        List<Edge> edges = parameter.block().predecessors();
        if (edges.isEmpty() || edges.size() > MOST_EDGES) {
            return;
        }
        long commonZeros = -1;
        long commonOnes = -1;
        for (int i = 0; i < edges.size() && (commonZeros | commonOnes) != 0; i++) {
            Value argument = edges.get(i).argument((int) parameter.immediate());
            if (countsUpFrom(argument, parameter)) {
                commonZeros &= signBit(parameter.type());
                commonOnes = 0;
            } else {
                commonZeros &= zeros(argument);
                commonOnes &= ones(argument);
            }
        }
        set(parameter, commonZeros, commonOnes & ~commonZeros);
    }

    private static boolean countsUpFrom(Value next, Value parameter) {
        return next.is(Opcode.ADD)
                && next.has(Flag.NO_SIGNED_WRAP)
                && next.operand(0) == parameter
                && next.operand(1).isIntegerConstant()
                && next.operand(1).immediate() >= 0;
    }
}
