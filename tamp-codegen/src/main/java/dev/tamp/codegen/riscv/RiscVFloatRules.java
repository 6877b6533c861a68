package dev.tamp.codegen.riscv;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** Selects the arithmetic, comparisons and conversions of the F and D extensions. */
final class RiscVFloatRules {
    private final Selection selection;
    private final RiscVOperands operands;

    RiscVFloatRules(Selection selection, RiscVOperands operands) {
        this.selection = selection;
        this.operands = operands;
    }

    MachineInstruction constant(Constant constant) {
        int size = constant.type().size();
        if (constant.isZero()) {
            return new MachineInstruction(RiscVForms.FLOAT_ZERO, size, Register.NONE);
        }
        if (constant.type() == Type.F32 && RiscVConstants.lowPart(constant.low()) == 0) {
            return new MachineInstruction(RiscVForms.SHORT_FLOAT, size, Register.NONE)
                    .immediate(RiscVConstants.upperPart(constant.low()));
        }
        return operands.literal(RiscVForms.FLOAT_LITERAL, constant);
    }

    void select(Value value) {
        Value source = value.operand(0);
        int size = (value.type().isFloat() ? value : source).type().size();
        if (value.operandCount() == 1) {
            selection.emit(formOf(value), size, selection.define(value), operands.use(source));
            return;
        }
        int first = value.is(Opcode.FGT) || value.is(Opcode.FGE) ? 1 : 0;
        int left = selection.use(value.operand(first));
        selection.emit(formOf(value), size, selection.define(value), left, selection.use(value.operand(1 - first)));
    }

    private static Form formOf(Value value) {
        return switch (value.opcode()) {
            case FADD -> RiscVForms.FADD;
            case FSUB -> RiscVForms.FSUB;
            case FMUL -> RiscVForms.FMUL;
            case FDIV -> RiscVForms.FDIV;
            case FNEG -> RiscVForms.FNEG;
            case FABS -> RiscVForms.FABS;
            case FSQRT -> RiscVForms.FSQRT;
            case FEQ -> RiscVForms.FEQ;
            case FLT, FGT -> RiscVForms.FLT;
            case FLE, FGE -> RiscVForms.FLE;
            case FCONVERT -> value.type() == Type.F64 ? RiscVForms.FLOAT_TO_DOUBLE : RiscVForms.DOUBLE_TO_FLOAT;
            case BITCAST -> value.type().isFloat() ? RiscVForms.BITS_TO_FLOAT : RiscVForms.FLOAT_TO_BITS;
            case FTOS, FTOU -> conversions(value.type(), value.is(Opcode.FTOS)).fromFloat();
            case STOF, UTOF ->
                conversions(value.operand(0).type(), value.is(Opcode.STOF)).toFloat();
            default -> throw new IllegalArgumentException("cannot select " + value);
        };
    }

    private static RiscVForms.Conversions conversions(Type integer, boolean isSigned) {
        if (integer == Type.I32) {
            return isSigned ? RiscVForms.INT : RiscVForms.UNSIGNED_INT;
        }
        return isSigned ? RiscVForms.LONG : RiscVForms.UNSIGNED_LONG;
    }
}
