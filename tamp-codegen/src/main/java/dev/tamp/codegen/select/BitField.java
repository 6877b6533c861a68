package dev.tamp.codegen.select;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** A run of {@code width} bits from bit {@code position} on, which one instruction takes out of a value or puts in. */
public record BitField(Value source, int position, int width, boolean isSigned) {
    /** A value whose field is replaced by the low bits of that field's source. */
    public record Insertion(Value into, BitField field) {}

    /** Whether the set bits are neighbours, and there are some. */
    public static boolean isRun(long mask) {
        return mask != 0 && ((mask + Long.lowestOneBit(mask)) & mask) == 0;
    }

    /** The value as a field of another, moved down to bit 0 and extended, if that saves an instruction; or null. */
    public static @Nullable BitField extraction(Value value, Selection selection) {
        return switch (value.opcode()) {
            case AND -> {
                long mask = maskOf(value);
                yield (mask & 1) != 0 && isRun(mask)
                        ? shiftedDown(value.operand(0), Long.bitCount(mask), false, selection)
                        : null;
            }
            case ZEXT, SEXT ->
                selection.canFold(value.operand(0), Opcode.TRUNC)
                        ? shiftedDown(
                                value.operand(0).operand(0),
                                value.operand(0).type().bits(),
                                value.is(Opcode.SEXT),
                                selection)
                        : null;
            case LSHR, ASHR -> upperPart(value, selection);
            default -> null;
        };
    }

    /** The low bits of a right shift. */
    private static @Nullable BitField shiftedDown(Value value, int width, boolean isSigned, Selection selection) {
        ShiftedOperand shift = ShiftedOperand.of(value, selection);
        return shift != null
                        && shift.shift() != Opcode.SHL
                        && shift.amount() + width <= value.type().bits()
                ? new BitField(shift.source(), shift.amount(), width, isSigned)
                : null;
    }

    /** A right shift of a left shift, of a mask or of an extension. */
    private static @Nullable BitField upperPart(Value value, Selection selection) {
        ShiftedOperand down = ShiftedOperand.match(value);
        Value inner = value.operand(0);
        if (down == null || !selection.canFold(inner, inner.opcode())) {
            return null;
        }
        int amount = down.amount();
        boolean isSigned = value.is(Opcode.ASHR);
        ShiftedOperand up = ShiftedOperand.match(inner);
        if (up != null && up.shift() == Opcode.SHL && up.amount() <= amount) {
            return new BitField(up.source(), amount - up.amount(), value.type().bits() - amount, isSigned);
        }
        long kept = maskOf(inner) >>> amount;
        if (!isSigned && (kept & 1) != 0 && isRun(kept)) {
            return new BitField(inner.operand(0), amount, Long.bitCount(kept), false);
        }
        ExtendedOperand extension = ExtendedOperand.of(inner, selection);
        return extension != null && amount < extension.bytes() * Byte.SIZE && (isSigned || !extension.isSigned())
                ? new BitField(extension.source(), amount, extension.bytes() * Byte.SIZE - amount, extension.isSigned())
                : null;
    }

    /** The value as the low bits of another, moved up to the field's position, with zeros all around; or null. */
    public static @Nullable BitField placement(Value value, Selection selection) {
        long mask = maskOf(value);
        if (isRun(mask)) {
            int position = Long.numberOfTrailingZeros(mask);
            ShiftedOperand up = ShiftedOperand.of(value.operand(0), selection);
            if (position == 0) {
                return new BitField(value.operand(0), 0, Long.bitCount(mask), false);
            }
            return up != null && up.shift() == Opcode.SHL && up.amount() == position
                    ? new BitField(up.source(), position, Long.bitCount(mask), false)
                    : null;
        }
        ExtendedOperand extension = ExtendedOperand.match(value);
        if (extension != null && !extension.isSigned()) {
            return new BitField(extension.source(), 0, extension.bytes() * Byte.SIZE, false);
        }
        ShiftedOperand up = ShiftedOperand.match(value);
        if (up == null || up.shift() != Opcode.SHL) {
            return null;
        }
        int room = value.type().bits() - up.amount();
        Value inner = up.source();
        BitField low =
                !inner.is(Opcode.SHL) && selection.canFold(inner, inner.opcode()) ? placement(inner, selection) : null;
        return low != null && low.position == 0
                ? new BitField(low.source, up.amount(), Math.min(low.width, room), false)
                : new BitField(inner, up.amount(), room, false);
    }

    /** The value as the union of another, with one field cleared, and a {@link #placement} in just that field; or null. */
    public static @Nullable Insertion insertion(Value value, Selection selection) {
        for (int side = 0; side < 2 && value.is(Opcode.OR); side++) {
            Value cleared = value.operand(side);
            Value placed = value.operand(1 - side);
            BitField field = selection.canFold(cleared, Opcode.AND) && selection.isNear(placed)
                    ? placement(placed, selection)
                    : null;
            if (field != null
                    && cleared.operand(1).isIntegerConstant()
                    && (maskOf(cleared) ^ value.type().mask()) == field.mask()) {
                return new Insertion(cleared.operand(0), field);
            }
        }
        return null;
    }

    public long mask() {
        return -1L >>> (Long.SIZE - width) << position;
    }

    /** The bits that the value keeps of its first operand, if it is an and with a constant; otherwise none. */
    private static long maskOf(Value value) {
        return value.is(Opcode.AND) && value.operand(1).isIntegerConstant()
                ? value.operand(1).immediate() & value.type().mask()
                : 0;
    }
}
