package dev.tamp.codegen.aarch64;

import static dev.tamp.codegen.aarch64.AArch64Registers.ZR;
import static dev.tamp.codegen.aarch64.AArch64Registers.width;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.select.ExtendedOperand;
import dev.tamp.codegen.select.KnownExtensions;
import dev.tamp.codegen.select.Selection;
import dev.tamp.codegen.select.ShiftedOperand;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the immediates, and the shifted and extended registers, that values can become on AArch64. */
final class AArch64Operands {
    /** The last operand of an instruction, with the form that takes it. An immediate has no register. */
    record Last(Form form, int register, long immediate) {
        MachineInstruction after(int size, int... others) {
            int[] operands = Arrays.copyOf(others, form.operandCount());
            Arrays.fill(operands, others.length, operands.length, register);
            return new MachineInstruction(form, size, operands).immediate(immediate);
        }
    }

    private static final int LARGEST_SHIFT_OF_EXTENSION = 4;

    private final Selection selection;
    private final KnownExtensions known;

    AArch64Operands(Selection selection) {
        this.selection = selection;
        known = new KnownExtensions(selection.function().source());
    }

    /** Whether the value is an extension that its operand's register already holds. */
    boolean isFreeExtension(Value value) {
        if (!value.is(Opcode.ZEXT) && !value.is(Opcode.SEXT)) {
            return false;
        }
        // A register whose bit 31 is known to be clear was last written whole, or by a 32-bit operation.
        Value source = value.operand(0);
        if (known.unsignedBits(source) < source.type().bits()) {
            return true;
        }
        return value.is(Opcode.SEXT)
                ? value.type() != Type.I64 && known.isSignExtended(source)
                : known.isZeroExtended(source) || (source.type() == Type.I32 && clearsUpperHalf(source));
    }

    private static boolean clearsUpperHalf(Value value) {
        Opcode.Kind kind = value.opcode().kind();
        return kind == Opcode.Kind.INTEGER_BINARY
                || kind == Opcode.Kind.INTEGER_UNARY
                || value.is(Opcode.SELECT)
                || value.is(Opcode.LOAD);
    }

    /** Whether the load's users count on it to extend by sign. */
    boolean isSigned(Value load) {
        return known.isSignExtended(load);
    }

    /** The value's register, for an operand that may be the zero register. */
    int orZero(Value value) {
        return value.isConstant(0) ? ZR : selection.use(value);
    }

    /** Whether an arithmetic instruction saves another by taking the value as its last operand. */
    boolean isModified(Value value) {
        ShiftedOperand shifted = ShiftedOperand.of(value, selection);
        return (shifted != null && shifted.shift() != Opcode.ROTR) || extension(value) != null;
    }

    /** A constant that is subtracted by {@code forms}, say, is added by {@code opposite} if it is negative. */
    Last arithmetic(AArch64Forms.Arithmetic forms, AArch64Forms.Arithmetic opposite, Value value) {
        if (value.isIntegerConstant() && AArch64Immediates.isArithmetic(value.immediate())) {
            return new Last(
                    (value.immediate() < 0 ? opposite : forms).immediate(), Register.NONE, Math.abs(value.immediate()));
        }
        ShiftedOperand scale = ShiftedOperand.of(value, selection);
        int amount = scale != null && scale.shift() == Opcode.SHL && scale.amount() <= LARGEST_SHIFT_OF_EXTENSION
                ? scale.amount()
                : 0;
        ExtendedOperand extension = extension(amount == 0 ? value : value.operand(0));
        return extension == null
                ? shifted(forms.shifted(), value, false)
                : new Last(
                        forms.extended(),
                        selection.use(extension.source()),
                        Modifier.of(extension).by(amount));
    }

    Last shifted(Form form, Value value, boolean mayRotate) {
        ShiftedOperand shifted = ShiftedOperand.of(value, selection);
        return shifted == null || (shifted.shift() == Opcode.ROTR && !mayRotate)
                ? new Last(form, selection.use(value), 0)
                : new Last(
                        form,
                        selection.use(shifted.source()),
                        Modifier.of(shifted).by(shifted.amount()));
    }

    Last logical(Form shifted, Form immediate, Value value) {
        if (value.isIntegerConstant()) {
            // The upper bits of a narrow constant are ours to choose.
            long bits = value.immediate();
            long chosen = AArch64Immediates.isLogical(bits, width(value))
                    ? bits
                    : bits & value.type().mask();
            if (AArch64Immediates.isLogical(chosen, width(value))) {
                return new Last(immediate, Register.NONE, chosen);
            }
        }
        return shifted(shifted, value, true);
    }

    /** The value as an extension that is worth folding, since it would take an instruction. */
    @Nullable
    ExtendedOperand extension(Value value) {
        return isFreeExtension(value) ? null : ExtendedOperand.of(value, selection);
    }

    /** What the value is the complement of, if that is worth folding. */
    @Nullable
    Value complemented(Value value) {
        return value.type() != Type.BOOL
                        && selection.canFold(value, Opcode.XOR)
                        && value.operand(1).isConstant(-1)
                ? value.operand(0)
                : null;
    }

    /** Whether the value is its second operand's negation, and worth folding. */
    boolean isNegation(Value value) {
        return selection.canFold(value, Opcode.SUB) && value.operand(0).isConstant(0);
    }
}
