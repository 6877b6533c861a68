package dev.tamp.codegen.aarch64;

import dev.tamp.codegen.emit.Assembly;
import dev.tamp.codegen.select.ExtendedOperand;
import dev.tamp.codegen.select.ShiftedOperand;
import java.util.List;
import java.util.Locale;

/** What an instruction does to its last register before using it. With an amount, it is kept as the immediate. */
enum Modifier {
    LSL,
    LSR,
    ASR,
    ROR,
    UXTB,
    UXTH,
    UXTW,
    SXTB,
    SXTH,
    SXTW;

    private static final List<Modifier> ALL = List.of(values());

    private final String text = name().toLowerCase(Locale.ROOT);

    static Modifier of(ShiftedOperand operand) {
        return switch (operand.shift()) {
            case SHL -> LSL;
            case LSHR -> LSR;
            case ASHR -> ASR;
            default -> ROR;
        };
    }

    static Modifier of(ExtendedOperand operand) {
        return ALL.get((operand.isSigned() ? SXTB : UXTB).ordinal() + Integer.numberOfTrailingZeros(operand.bytes()));
    }

    /** The immediate that stands for it; zero leaves the register as it is. */
    long by(int amount) {
        return (long) ordinal() << Byte.SIZE | amount;
    }

    static void write(Assembly out, long immediate) {
        int amount = Byte.toUnsignedInt((byte) immediate);
        if (immediate != 0) {
            out.text(", ").text(ALL.get((int) immediate >> Byte.SIZE).text);
        }
        if (amount != 0) {
            out.text(' ').number(amount);
        }
    }
}
