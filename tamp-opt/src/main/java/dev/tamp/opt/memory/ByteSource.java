package dev.tamp.opt.memory;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where one byte of an integer comes from: byte {@code index} of {@code value}. */
record ByteSource(Value value, int index) {
    private static final int DEEPEST = 14;

    /** The source of each byte, lowest first, with null for a byte that is zero. */
    static @Nullable ByteSource[] of(Value integer) {
        return of(integer, 0);
    }

    private static @Nullable ByteSource[] of(Value value, int depth) {
        @Nullable
        ByteSource[] bytes = depth < DEEPEST
                        && value.operandCount() > 0
                        && value.operand(0).type().isInteger()
                ? traced(value, depth + 1)
                : null;
        if (bytes == null) {
            bytes = new ByteSource[value.type().size()];
            Arrays.setAll(bytes, index -> new ByteSource(value, index));
        }
        return bytes;
    }

    private static @Nullable ByteSource @Nullable [] traced(Value value, int depth) {
        Value left = value.operand(0);
        int size = value.type().size();
        return switch (value.opcode()) {
            case ZEXT, TRUNC -> Arrays.copyOf(of(left, depth), size);
            case SEXT -> {
                @Nullable ByteSource[] bytes = Arrays.copyOf(of(left, depth), size);
                for (int i = left.type().size(); i < size && bytes[left.type().size() - 1] != null; i++) {
                    bytes[i] = new ByteSource(value, i);
                }
                yield bytes;
            }
            case OR, ADD, XOR ->
                value.operand(1).isConstant() ? null : merged(of(left, depth), of(value.operand(1), depth));
            case AND ->
                value.operand(1).isIntegerConstant()
                        ? masked(of(left, depth), value.operand(1).immediate())
                        : null;
            case SHL, LSHR, ASHR, ROTL -> shifted(value, depth);
            default -> null;
        };
    }

    private static @Nullable ByteSource @Nullable [] merged(
            @Nullable ByteSource[] first, @Nullable ByteSource[] second) {
        for (int i = 0; i < first.length; i++) {
            if (first[i] != null && second[i] != null) {
                return null;
            }
            first[i] = first[i] != null ? first[i] : second[i];
        }
        return first;
    }

    private static @Nullable ByteSource @Nullable [] masked(@Nullable ByteSource[] bytes, long mask) {
        for (int i = 0; i < bytes.length; i++) {
            byte part = (byte) (mask >> (i * Byte.SIZE));
            if (part == 0) {
                bytes[i] = null;
            } else if (part != -1 && bytes[i] != null) {
                return null;
            }
        }
        return bytes;
    }

    private static @Nullable ByteSource @Nullable [] shifted(Value shift, int depth) {
        long amount = shift.operand(1).isIntegerConstant() ? shift.operand(1).immediate() : -1;
        if (amount < 0 || amount >= shift.type().bits() || amount % Byte.SIZE != 0) {
            return null;
        }
        @Nullable ByteSource[] before = of(shift.operand(0), depth);
        @Nullable ByteSource[] after = new ByteSource[before.length];
        int distance = (int) amount / Byte.SIZE * (shift.is(Opcode.SHL) || shift.is(Opcode.ROTL) ? -1 : 1);
        for (int i = 0; i < after.length; i++) {
            int from = shift.is(Opcode.ROTL) ? Math.floorMod(i + distance, after.length) : i + distance;
            if (from >= 0 && from < after.length) {
                after[i] = before[from];
            } else if (shift.is(Opcode.ASHR)) {
                after[i] = new ByteSource(shift, i);
            }
        }
        return after;
    }
}
