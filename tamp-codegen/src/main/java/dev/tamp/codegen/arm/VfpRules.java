package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** Selects VFP constants, arithmetic and conversions. */
final class VfpRules {
    private final Selection selection;

    VfpRules(Selection selection) {
        this.selection = selection;
    }

    /** The value of a float of that size and encoding. */
    static double valueOf(int size, long bits) {
        return size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    static MachineInstruction constant(Constant constant) {
        int size = constant.type().size();
        return Immediates.isFloat(valueOf(size, constant.low()))
                ? new MachineInstruction(VfpForms.MOV_IMMEDIATE, size, Register.NONE).immediate(constant.low())
                : new MachineInstruction(VfpForms.LITERAL, size, Register.NONE)
                        .at(Address.of(constant.low()).withStyle(Literal.ABSOLUTE));
    }

    void select(Value value) {
        switch (value.opcode()) {
            case FADD -> {
                if (!accumulate(VfpForms.MLA, value, 1) && !accumulate(VfpForms.MLA, value, 0)) {
                    binary(VfpForms.ADD, value);
                }
            }
            case FSUB -> {
                if (!accumulate(VfpForms.MLS, value, 1)) {
                    binary(VfpForms.SUB, value);
                }
            }
            case FMUL -> binary(VfpForms.MUL, value);
            case FDIV -> binary(VfpForms.DIV, value);
            case FNEG -> unary(VfpForms.NEG, value);
            case FABS -> unary(VfpForms.ABS, value);
            case FSQRT -> unary(VfpForms.SQRT, value);
            case FCONVERT -> unary(value.type() == Type.F64 ? VfpForms.WIDEN : VfpForms.NARROW, value);
            case BITCAST -> unary(VfpForms.TRANSFER, value);
            case FTOS -> toInteger(VfpForms.TO_SIGNED, value);
            case FTOU -> toInteger(VfpForms.TO_UNSIGNED, value);
            case STOF -> fromInteger(VfpForms.FROM_SIGNED, value);
            case UTOF -> fromInteger(VfpForms.FROM_UNSIGNED, value);
            default -> throw new IllegalArgumentException("cannot select " + value);
        }
    }

    private void unary(Form form, Value value) {
        selection.emit(form, value.type().size(), selection.define(value), selection.use(value.operand(0)));
    }

    private void binary(Form form, Value value) {
        int left = selection.use(value.operand(0));
        selection.emit(form, value.type().size(), selection.define(value), left, selection.use(value.operand(1)));
    }

    /** Takes over the product on that side, unless the other operand would have to be copied. */
    private boolean accumulate(Form form, Value value, int side) {
        Value product = value.operand(side);
        Value sum = value.operand(1 - side);
        if (!selection.canFold(product, Opcode.FMUL) || !selection.isNear(sum) || !selection.hasOneUse(sum)) {
            return false;
        }
        int left = selection.use(product.operand(0));
        int right = selection.use(product.operand(1));
        selection.copy(selection.define(value), sum);
        selection.emit(form, value.type().size(), selection.define(value), left, right);
        return true;
    }

    private void toInteger(Form form, Value value) {
        Value source = value.operand(0);
        int converted = selection.temporary(Type.F32);
        selection.emit(form, source.type().size(), converted, selection.use(source));
        selection.emit(VfpForms.TRANSFER, WORD, selection.define(value), converted);
    }

    private void fromInteger(Form form, Value value) {
        int moved = selection.temporary(Type.F32);
        selection.emit(VfpForms.TRANSFER, WORD, moved, selection.use(value.operand(0)));
        selection.emit(form, value.type().size(), selection.define(value), moved);
    }
}
