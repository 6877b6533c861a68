package dev.tamp.codegen.select;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** A value seen as the low 1, 2 or 4 bytes of another, extended, which an ARM addition does to its last operand. */
public record ExtendedOperand(Value source, int bytes, boolean isSigned) {
    /** The value as an extension or a mask of whole bytes, wherever it stands; null if it is neither. */
    public static @Nullable ExtendedOperand match(Value value) {
        if (value.is(Opcode.ZEXT) || value.is(Opcode.SEXT)) {
            Type from = value.operand(0).type();
            return from == Type.BOOL ? null : new ExtendedOperand(value.operand(0), from.size(), value.is(Opcode.SEXT));
        }
        long mask = value.is(Opcode.AND) && value.operand(1).isIntegerConstant()
                ? value.operand(1).immediate()
                : 0;
        return mask == Type.I8.mask() || mask == Type.I16.mask() || mask == Type.I32.mask()
                ? new ExtendedOperand(value.operand(0), Long.bitCount(mask) / Byte.SIZE, false)
                : null;
    }

    /** The value as an extension that vanishes if the current instruction takes it over, and that no load does. */
    public static @Nullable ExtendedOperand of(Value value, Selection selection) {
        ExtendedOperand extension = selection.canFold(value, value.opcode()) ? match(value) : null;
        return extension != null && (value.is(Opcode.AND) || !extension.source.is(Opcode.LOAD)) ? extension : null;
    }
}
