package dev.tamp.codegen.aarch64;

import static dev.tamp.codegen.aarch64.AArch64Registers.width;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** Selects multiplications on AArch64: with an addend, widening, or as shifts where the factor allows. */
final class AArch64Products {
    private final Selection selection;

    AArch64Products(Selection selection) {
        this.selection = selection;
    }

    /** Whether an addition had better take over the value. */
    boolean canAccumulate(Value value) {
        return selection.canFold(value, Opcode.MUL)
                && !(value.operand(1).isIntegerConstant()
                        && isOneShift(value.operand(1).immediate()));
    }

    void accumulate(AArch64Forms.Product forms, Value result, Value product, int addend) {
        emit(forms, result, product, new int[] {Register.NONE, Register.NONE, Register.NONE, addend});
    }

    void multiply(Value product) {
        if (!product.operand(1).isIntegerConstant()
                || !byShifts(product, product.operand(1).immediate())) {
            emit(
                    AArch64Forms.MUL,
                    product,
                    product,
                    new int[AArch64Forms.MUL.plain().operandCount()]);
        }
    }

    private void emit(AArch64Forms.Product forms, Value result, Value product, int[] registers) {
        Form form = widens(product, Opcode.SEXT)
                ? forms.signed()
                : widens(product, Opcode.ZEXT) ? forms.unsigned() : forms.plain();
        registers[0] = selection.define(result);
        for (int i = 0; i < 2; i++) {
            Value factor = product.operand(i);
            boolean skipsExtension = form != forms.plain()
                    && !factor.isConstant()
                    && selection.isNear(factor)
                    && !factor.operand(0).is(Opcode.LOAD);
            registers[i + 1] = selection.use(skipsExtension ? factor.operand(0) : factor);
        }
        selection.emit(form, width(result), registers);
    }

    private static boolean widens(Value product, Opcode extension) {
        return product.type() == Type.I64
                && isExtendedInt(product.operand(0), extension)
                && isExtendedInt(product.operand(1), extension);
    }

    private static boolean isExtendedInt(Value factor, Opcode extension) {
        if (factor.isIntegerConstant()) {
            int low = (int) factor.immediate();
            return factor.immediate() == (extension == Opcode.SEXT ? low : Integer.toUnsignedLong(low));
        }
        return factor.is(extension) && factor.operand(0).type() == Type.I32;
    }

    private static boolean isOneShift(long factor) {
        return factor > 0 ? Long.bitCount(factor - 1) == 1 : factor < 0 && Long.bitCount(1 - factor) == 1;
    }

    /** Takes at most the two instructions that a constant and a multiplication would. */
    private boolean byShifts(Value product, long factor) {
        int zeros = Long.numberOfTrailingZeros(factor);
        long odd = factor >> zeros;
        boolean isBelowPower = factor > 2 && Long.bitCount(factor + 1) == 1;
        if (factor != (int) factor || factor == Integer.MIN_VALUE || !(isOneShift(odd) || isBelowPower)) {
            return false;
        }
        int size = width(product);
        int source = selection.use(product.operand(0));
        int result = selection.define(product);
        if (isOneShift(odd)) {
            selection
                    .emit((odd > 0 ? AArch64Forms.ADD : AArch64Forms.SUB).shifted(), size, result, source, source)
                    .immediate(Modifier.LSL.by(Long.numberOfTrailingZeros(odd - 1)));
            if (zeros > 0) {
                selection
                        .emit(AArch64Forms.LSL.immediate(), size, result, result)
                        .immediate(zeros);
            }
        } else {
            int shifted = selection.temporary(product.type());
            selection.emit(AArch64Forms.LSL.immediate(), size, shifted, source).immediate(Long.bitCount(factor));
            selection.emit(AArch64Forms.SUB.shifted(), size, result, shifted, source);
        }
        return true;
    }
}
