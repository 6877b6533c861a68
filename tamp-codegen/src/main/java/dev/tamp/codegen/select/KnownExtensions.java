package dev.tamp.codegen.select;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.BitSet;
import java.util.List;

/**
 * Which upper bits of an integer's register are already zeros or copies of its sign, so that an extension is free.
 *
 * <p>It speaks of a register's low 32 bits, or of all 64 for an I64. It holds on a target that
 *
 * <ul>
 *   <li>extends a narrow load by sign if {@link #isSignExtended} says so of it, and otherwise by zeros;
 *   <li>leaves those 32 bits alone in a truncation, and fills them in an extension or a constant that is not negative;
 *   <li>runs a narrow and, or, xor or select on all of them.
 * </ul>
 *
 * <p>Block parameters start out with what their first arguments have, and lose it if a back edge disagrees.
 */
public final class KnownExtensions {
    /** After this many rounds, parameters are given up on. */
    private static final int MOST_ROUNDS = 6;

    private final byte[] unsignedBits;
    private final byte[] signedBits;
    private final BitSet wantedSigned = new BitSet();
    private final BitSet wantedUnsigned = new BitSet();

    public KnownExtensions(Function function) {
        unsignedBits = new byte[function.valueCount()];
        signedBits = new byte[function.valueCount()];
        List<Block> blocks = new BlockOrder(function).blocks();
        findWishes(blocks);
        boolean changed = true;
        for (int round = 0; changed; round++) {
            changed = round == 0;
            for (Block block : blocks) {
                for (Value parameter : block.parameters()) {
                    changed |= join(parameter, round);
                }
                if (changed) {
                    for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                        measure(instruction);
                    }
                }
            }
        }
    }

    /** Whether the register of a truth value or narrow integer holds its extension by zeros. */
    public boolean isZeroExtended(Value value) {
        return value.type().bits() < Integer.SIZE
                && unsignedBits(value) <= value.type().bits();
    }

    /** Whether the register of a narrow integer holds its extension by sign. */
    public boolean isSignExtended(Value value) {
        return value.type().bits() < Integer.SIZE
                && signedBits(value) <= value.type().bits();
    }

    /** How many low bits are enough, because the others are zeros. */
    public int unsignedBits(Value value) {
        if (!value.isFloating()) {
            return unsignedBits[value.id()];
        }
        return value.isIntegerConstant() && value.immediate() >= 0 ? length(value.immediate()) : width(value);
    }

    /** How many low bits are enough, because the others are copies of the highest of them. */
    public int signedBits(Value value) {
        if (!value.isFloating()) {
            return signedBits[value.id()];
        }
        boolean isExact = value.isIntegerConstant()
                && (value.immediate() >= 0 || value.type().bits() >= Integer.SIZE);
        return isExact ? length(Math.max(value.immediate(), ~value.immediate())) + 1 : width(value);
    }

    private static int length(long number) {
        return Long.SIZE - Long.numberOfLeadingZeros(number);
    }

    private static int width(Value value) {
        return value.type() == Type.I64 ? Long.SIZE : Integer.SIZE;
    }

    /** Notes how each value is extended by its users, or by those of the parameter that it is passed to. */
    private void findWishes(List<Block> blocks) {
        for (Block block : blocks) {
            for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.is(Opcode.SEXT) || instruction.is(Opcode.ZEXT)) {
                    (instruction.is(Opcode.SEXT) ? wantedSigned : wantedUnsigned)
                            .set(instruction.operand(0).id());
                }
            }
        }
        for (Block block : blocks) {
            for (Value parameter : block.parameters()) {
                if (prefersSign(parameter)) {
                    for (Edge edge : block.predecessors()) {
                        wantedSigned.set(
                                edge.argument((int) parameter.immediate()).id());
                    }
                }
            }
        }
    }

    private boolean prefersSign(Value value) {
        return wantedSigned.get(value.id()) && !wantedUnsigned.get(value.id());
    }

    private boolean join(Value parameter, int round) {
        List<Edge> edges = parameter.block().predecessors();
        int unsigned = edges.isEmpty() || round >= MOST_ROUNDS ? width(parameter) : 0;
        int signed = unsigned;
        for (Edge edge : edges) {
            Value argument = edge.argument((int) parameter.immediate());
            unsigned = Math.max(unsigned, unsignedBits(argument));
            signed = Math.max(signed, signedBits(argument));
        }
        int oldUnsigned = unsignedBits(parameter);
        int oldSigned = signedBits(parameter);
        if (round > 0) {
            unsigned = unsigned <= oldUnsigned ? oldUnsigned : coarse(parameter, unsigned);
            signed = signed <= oldSigned ? oldSigned : coarse(parameter, signed);
        }
        set(parameter, unsigned, signed);
        return unsignedBits(parameter) != oldUnsigned || signedBits(parameter) != oldSigned;
    }

    /** The next count that matters, so that a counter does not climb by one bit in each round. */
    private static int coarse(Value value, int bits) {
        int own = value.type().bits();
        return bits < own ? own - 1 : bits == own ? own : width(value);
    }

    private void set(Value value, int unsigned, int signed) {
        int width = value.type() == Type.BOOL ? 1 : width(value);
        unsignedBits[value.id()] = (byte) Math.min(unsigned, width);
        signedBits[value.id()] = (byte) Math.min(Math.min(signed, unsignedBits[value.id()] + 1), width(value));
    }

    private void measure(Value value) {
        int width = width(value);
        int bits = value.type().bits();
        switch (value.opcode()) {
            case LOAD -> set(value, prefersSign(value) ? width : bits, prefersSign(value) ? bits : width);
            case TRUNC ->
                set(
                        value,
                        Math.min(unsignedBits(value.operand(0)), value.has(Flag.NO_UNSIGNED_WRAP) ? bits : width),
                        Math.min(signedBits(value.operand(0)), value.has(Flag.NO_SIGNED_WRAP) ? bits : width));
            case ZEXT, SEXT -> measureExtension(value, value.operand(0));
            case AND ->
                set(
                        value,
                        Math.min(unsignedBits(value.operand(0)), unsignedBits(value.operand(1))),
                        mostSigned(value, 0));
            case OR, XOR -> set(value, mostUnsigned(value, 0), mostSigned(value, 0));
            case SELECT -> set(value, mostUnsigned(value, 1), mostSigned(value, 1));
            default -> {
                if (bits >= Integer.SIZE && value.opcode().kind() == Opcode.Kind.INTEGER_BINARY) {
                    measureArithmetic(value, value.operand(0), value.operand(1));
                } else {
                    set(value, width, width);
                }
            }
        }
    }

    private void measureExtension(Value value, Value source) {
        int from = source.type().bits();
        int unsigned = Math.min(unsignedBits(source), from);
        if (value.is(Opcode.ZEXT) || unsigned < from) {
            set(value, unsigned, Long.SIZE);
        } else {
            set(value, Long.SIZE, Math.min(signedBits(source), from));
        }
    }

    private void measureArithmetic(Value value, Value left, Value right) {
        int width = width(value);
        int count = right.isIntegerConstant() && right.immediate() >= 0 && right.immediate() < width
                ? (int) right.immediate()
                : -1;
        int shifted = Math.max(unsignedBits(left) - Math.max(count, 0), 0);
        switch (value.opcode()) {
            case ADD -> {
                boolean staysPositive = value.has(Flag.NO_SIGNED_WRAP) && mostUnsigned(value, 0) == width - 1;
                set(value, mostUnsigned(value, 0) + (staysPositive ? 0 : 1), mostSigned(value, 0) + 1);
            }
            case SUB -> set(value, width, mostSigned(value, 0) + 1);
            case MUL -> set(value, unsignedBits(left) + unsignedBits(right), signedBits(left) + signedBits(right));
            case UDIV, UREM -> set(value, unsignedBits(value.is(Opcode.UDIV) ? left : right), width);
            case SHL ->
                set(
                        value,
                        count < 0 ? width : unsignedBits(left) + count,
                        count < 0 ? width : signedBits(left) + count);
            case LSHR -> set(value, shifted, width);
            case ASHR ->
                set(
                        value,
                        unsignedBits(left) < width ? shifted : width,
                        Math.max(signedBits(left) - Math.max(count, 0), 1));
            default -> set(value, width, width);
        }
    }

    private int mostUnsigned(Value value, int first) {
        return Math.max(unsignedBits(value.operand(first)), unsignedBits(value.operand(first + 1)));
    }

    private int mostSigned(Value value, int first) {
        return Math.max(signedBits(value.operand(first)), signedBits(value.operand(first + 1)));
    }
}
