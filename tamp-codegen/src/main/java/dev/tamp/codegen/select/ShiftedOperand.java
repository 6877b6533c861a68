package dev.tamp.codegen.select;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * A value seen as another, shifted or rotated right by a constant, which an ARM instruction does to its last operand.
 *
 * @param amount at least one, and less than the width of the type
 */
public record ShiftedOperand(Value source, Opcode shift, int amount) {
    /** The value as such a shift, wherever it stands and however many use it; null if it is none. */
    public static @Nullable ShiftedOperand match(Value value) {
        boolean isShift =
                value.is(Opcode.SHL) || value.is(Opcode.LSHR) || value.is(Opcode.ASHR) || value.is(Opcode.ROTR);
        if (!isShift || !value.operand(1).isIntegerConstant()) {
            return null;
        }
        long amount = value.operand(1).immediate();
        return amount > 0 && amount < value.type().bits()
                ? new ShiftedOperand(value.operand(0), value.opcode(), (int) amount)
                : null;
    }

    /** The value as a shift that vanishes if the current instruction takes it over; null if it is none. */
    public static @Nullable ShiftedOperand of(Value value, Selection selection) {
        return selection.canFold(value, value.opcode()) ? match(value) : null;
    }

    /** The value as a left shift by at most {@code largest}, which an address can do to its index; or null. */
    public static @Nullable ShiftedOperand scale(Value value, int largest, Selection selection) {
        ShiftedOperand scale = value.is(Opcode.SHL) && selection.isNear(value) ? match(value) : null;
        return scale != null && scale.amount <= largest ? scale : null;
    }

    /** What the assembler calls the shift. */
    public static String mnemonic(Opcode shift) {
        return switch (shift) {
            case SHL -> "lsl";
            case LSHR -> "lsr";
            case ASHR -> "asr";
            case ROTR -> "ror";
            default -> throw new IllegalArgumentException(shift + " is not a shift");
        };
    }
}
