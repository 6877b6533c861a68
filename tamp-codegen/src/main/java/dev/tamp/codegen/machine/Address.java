package dev.tamp.codegen.machine;

import dev.tamp.ir.Symbol;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The constant part of a memory operand or of a reference to a symbol. The instruction holds base and index.
 *
 * @param slot what it is relative to; the base register is filled in when the frame is laid out
 * @param shift of the index register
 * @param style a variant that the target defines: a kind of relocation, of index extension or of write-back
 */
public record Address(@Nullable Symbol symbol, @Nullable FrameSlot slot, long offset, int shift, Style style) {
    /** A way of addressing that only one target knows. */
    public interface Style {}

    /** The style that every target has. */
    public enum Plain implements Style {
        STYLE
    }

    public static Address of(long offset) {
        return new Address(null, null, offset, 0, Plain.STYLE);
    }

    public static Address of(Symbol symbol, long offset) {
        return new Address(symbol, null, offset, 0, Plain.STYLE);
    }

    public static Address of(FrameSlot slot, long offset) {
        return new Address(null, slot, offset, 0, Plain.STYLE);
    }

    public Address withOffset(long newOffset) {
        return new Address(symbol, slot, newOffset, shift, style);
    }

    public Address withShift(int newShift) {
        return new Address(symbol, slot, offset, newShift, style);
    }

    public Address withStyle(Style newStyle) {
        return new Address(symbol, slot, offset, shift, newStyle);
    }

    /** Whether the two differ in nothing but their offsets. */
    @SuppressWarnings("ReferenceEquality") // Symbols, slots and styles have no other equality.
    public boolean hasSameOrigin(Address other) {
        return symbol == other.symbol && slot == other.slot && shift == other.shift && style == other.style;
    }

    public boolean isSpillSlot() {
        return slot != null && slot.kind() == FrameSlot.Kind.SPILL;
    }

    // Written out because the generated methods start slowly.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Address that && offset == that.offset && hasSameOrigin(that);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(offset) * 31 + Objects.hashCode(symbol) + Objects.hashCode(slot);
    }
}
