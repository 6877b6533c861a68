package dev.tamp.codegen.x86;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** Selects SSE2 arithmetic and conversions. */
final class X86FloatRules {
    private final Selection selection;
    private final X86Operands operands;
    private final X86IntegerRules integers;

    X86FloatRules(Selection selection, X86Operands operands, X86IntegerRules integers) {
        this.selection = selection;
        this.operands = operands;
        this.integers = integers;
    }

    void select(Value value) {
        Value source = value.operand(0);
        int result = selection.define(value);
        long signBit = 1L << (value.type().bits() - 1);
        switch (value.opcode()) {
            case FADD -> integers.twoAddress(X86Forms.FADD, value);
            case FSUB -> integers.twoAddress(X86Forms.FSUB, value);
            case FMUL -> integers.twoAddress(X86Forms.FMUL, value);
            case FDIV -> integers.twoAddress(X86Forms.FDIV, value);
            case FSQRT -> inPlace(X86Forms.FSQRT, value);
            case FNEG -> inPlace(X86Forms.XORPS, value).at(operands.literal(new Constant(Type.V128, signBit, 0)));
            case FABS -> inPlace(X86Forms.ANDPS, value).at(operands.literal(new Constant(Type.V128, ~signBit, 0)));
            case FCONVERT -> {
                selection.function().widen(result, Double.BYTES);
                inPlace(value.type() == Type.F64 ? X86Forms.FLOAT_TO_DOUBLE : X86Forms.DOUBLE_TO_FLOAT, value);
            }
            case FTOS -> {
                Form form = source.type() == Type.F32 ? X86Forms.FLOAT_TO_INTEGER : X86Forms.DOUBLE_TO_INTEGER;
                selection.emit(operands.reading(form, value.type().size(), source, result));
            }
            case STOF -> {
                Form form = value.type() == Type.F32 ? X86Forms.INTEGER_TO_FLOAT : X86Forms.INTEGER_TO_DOUBLE;
                selection.emit(operands.reading(form, source.type().size(), source, result));
            }
            case BITCAST -> {
                int size = value.type().size();
                selection.emit(size == Long.BYTES ? X86Forms.MOVQ : X86Forms.MOVD, size, result, selection.use(source));
            }
            default -> throw new IllegalArgumentException("cannot select " + value);
        }
    }

    /** These instructions keep the rest of their destination, so working in place spares a false dependence. */
    private MachineInstruction inPlace(Form form, Value value) {
        selection.copy(selection.define(value), value.operand(0));
        return selection.emit(form, value.type().size(), selection.define(value));
    }
}
