package dev.tamp.codegen.riscv;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.select.BitField;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** Selects integer arithmetic on RISC-V. */
final class RiscVIntegerRules {
    private static final int LARGEST_IMMEDIATE = 2047;

    private final Selection selection;
    private final RiscVOperands operands;
    private final RiscVExtensions extensions;
    private final int word;
    private final int wordBits;

    RiscVIntegerRules(Selection selection, RiscVOperands operands, RiscVExtensions extensions) {
        this.selection = selection;
        this.operands = operands;
        this.extensions = extensions;
        word = operands.word();
        wordBits = word * Byte.SIZE;
    }

    void select(Value value) {
        if (selectField(value)) {
            return;
        }
        int size = Math.max(value.type().size(), Integer.BYTES);
        switch (value.opcode()) {
            case ADD, PTRADD -> add(value);
            case SUB -> subtract(value);
            case AND -> and(value);
            case OR -> binary(RiscVForms.OR, word, value);
            case XOR -> binary(RiscVForms.XOR, word, value);
            case MUL -> multiply(value);
            case SMULH -> registers(RiscVForms.MULH, size, value);
            case UMULH -> registers(RiscVForms.MULHU, size, value);
            case SDIV -> registers(RiscVForms.DIV, size, value);
            case UDIV -> registers(RiscVForms.DIVU, size, value);
            case SREM -> registers(RiscVForms.REM, size, value);
            case UREM -> registers(RiscVForms.REMU, size, value);
            case SHL -> shift(RiscVForms.SLL, value.operand(1).isConstant() ? extensions.sizeFor(value) : size, value);
            case LSHR -> shift(RiscVForms.SRL, size, value);
            case ASHR -> shift(RiscVForms.SRA, size, value);
            case ZEXT, SEXT ->
                extract(
                        value,
                        new BitField(
                                value.operand(0), 0, value.operand(0).type().bits(), value.is(Opcode.SEXT)));
            case TRUNC ->
                selection.emit(RiscVForms.EXTEND_INT, word, selection.define(value), operands.use(value.operand(0)));
            default -> throw new IllegalArgumentException("cannot select " + value);
        }
    }

    private void registers(Form form, int size, Value value) {
        Value left = value.operand(0);
        Value right = value.operand(1);
        boolean swaps =
                (value.opcode().isCommutative() || value.is(Opcode.PTRADD)) && selection.ratherOverwrites(right, left);
        selection.emit(
                form,
                size,
                selection.define(value),
                operands.use(swaps ? right : left),
                operands.use(swaps ? left : right));
    }

    private void binary(RiscVForms.Binary forms, int size, Value value) {
        if (RiscVOperands.isImmediate(value.operand(1))) {
            withImmediate(
                    forms,
                    size,
                    value,
                    operands.use(value.operand(0)),
                    value.operand(1).immediate());
        } else {
            registers(forms.register(), size, value);
        }
    }

    private void withImmediate(RiscVForms.Binary forms, int size, Value result, int source, long immediate) {
        selection
                .emit(forms.immediate(), size, selection.define(result), source)
                .immediate(immediate);
    }

    private void add(Value value) {
        Value right = value.operand(1);
        if (right.is(Opcode.SUB) && right.operand(0).isConstant(0) && selection.isNear(right)) {
            int minuend = operands.use(value.operand(0));
            selection.emit(
                    RiscVForms.SUB,
                    extensions.sizeFor(value),
                    selection.define(value),
                    minuend,
                    operands.use(right.operand(1)));
        } else if (!right.isIntegerConstant() || !addConstant(value, right.immediate())) {
            registers(RiscVForms.ADD.register(), extensions.sizeFor(value), value);
        }
    }

    private void subtract(Value value) {
        Value right = value.operand(1);
        if (!right.isIntegerConstant() || !addConstant(value, -right.immediate())) {
            registers(RiscVForms.SUB, extensions.sizeFor(value), value);
        }
    }

    /** Selects the sum of the value's first operand and a number, unless that had better be in a register. */
    private boolean addConstant(Value value, long addend) {
        Value left = value.operand(0);
        MachineInstruction fixed = left.isFloating() ? operands.fixedAddress(left, addend) : null;
        if (fixed != null) {
            selection.emit(fixed).setRegister(0, selection.define(value));
            return true;
        }
        long first = Math.clamp(addend, -LARGEST_IMMEDIATE - 1, LARGEST_IMMEDIATE);
        if (first != addend && (!RiscVConstants.fits(addend - first) || selection.isInLoop())) {
            return false;
        }
        int source = operands.use(left);
        if (first != addend) {
            source = operands.emit(RiscVForms.ADD, operands.temporary(), source, first);
        }
        withImmediate(
                RiscVForms.ADD, extensions.sizeFor(value), value, source, first == addend ? addend : addend - first);
        return true;
    }

    /** Two shifts clear either end of a register, where making the mask and using it would take as long or longer. */
    private void and(Value value) {
        long mask = value.operand(1).isIntegerConstant() ? value.operand(1).immediate() : 0;
        boolean shifts = !RiscVConstants.fits(mask) && !selection.isInLoop() && RiscVConstants.cost(mask) > 1;
        if (shifts && mask > 0 && Long.bitCount(mask + 1) == 1) {
            extract(value, new BitField(value.operand(0), 0, Long.bitCount(mask), false));
        } else if (shifts && Long.bitCount(-mask) == 1 && mask < 0) {
            int count = Long.numberOfTrailingZeros(mask);
            int down = operands.emit(RiscVForms.SRL, operands.temporary(), operands.use(value.operand(0)), count);
            withImmediate(RiscVForms.SLL, word, value, down, count);
        } else {
            binary(RiscVForms.AND, word, value);
        }
    }

    /** Selects shifts, masks and extensions that together move one field, if the value is such. */
    private boolean selectField(Value value) {
        Value inner = value.operand(0);
        if (value.type().size() < Integer.BYTES || extensions.isFree(inner)) {
            return false;
        }
        BitField field = BitField.extraction(value, selection);
        if (field != null && field.width() < value.type().bits()) {
            extract(value, field);
            return true;
        }
        field = value.is(Opcode.SHL) ? BitField.placement(value, selection) : null;
        if (field == null
                || field.source() == inner
                || field.position() + field.width() >= value.type().bits()) {
            return false;
        }
        int top = operands.emit(
                RiscVForms.SLL, operands.temporary(), operands.use(field.source()), wordBits - field.width());
        withImmediate(RiscVForms.SRL, word, value, top, wordBits - field.width() - field.position());
        return true;
    }

    /** The result fills its register, whatever lies around the field in its source's. */
    private void extract(Value result, BitField field) {
        int source = operands.use(field.source());
        int above = wordBits - field.position() - field.width();
        if (field.position() == 0 && !field.isSigned() && field.width() < RiscVConstants.IMMEDIATE_BITS) {
            withImmediate(RiscVForms.AND, word, result, source, field.mask());
            return;
        }
        RiscVForms.Binary down = field.isSigned() ? RiscVForms.SRA : RiscVForms.SRL;
        if (above == Integer.SIZE && (field.isSigned() || field.position() > 0)) {
            withImmediate(down, Integer.BYTES, result, source, field.position());
            return;
        }
        int top = above == 0 ? source : operands.emit(RiscVForms.SLL, operands.temporary(), source, above);
        withImmediate(down, word, result, top, wordBits - field.width());
    }

    /** A factor next to a power of two takes a shift and an addition, which are quicker and no longer. */
    private void multiply(Value value) {
        if (isUnsignedInt(value.operand(0)) && multiplyUnsignedInts(value)) {
            return;
        }
        long factor = value.operand(1).isIntegerConstant() ? value.operand(1).immediate() : 0;
        boolean adds = Long.bitCount(factor - 1) == 1;
        int size = extensions.sizeFor(value);
        if (factor <= 2 || (!adds && Long.bitCount(factor + 1) != 1)) {
            registers(RiscVForms.MUL, size, value);
            return;
        }
        int source = operands.use(value.operand(0));
        int count = Long.numberOfTrailingZeros(adds ? factor - 1 : factor + 1);
        int shifted = operands.emit(RiscVForms.SLL, operands.temporary(), source, count);
        selection.emit(
                adds ? RiscVForms.ADD.register() : RiscVForms.SUB, size, selection.define(value), shifted, source);
    }

    private boolean isUnsignedInt(Value value) {
        return selection.canFold(value, Opcode.ZEXT)
                && value.operand(0).type() == Type.I32
                && !extensions.isFree(value)
                && !selection.canFoldLoad(value.operand(0));
    }

    /** With both factors in upper halves, the upper word of the product is the whole of it. That saves a shift each. */
    private boolean multiplyUnsignedInts(Value value) {
        Value right = value.operand(1);
        boolean isLargeConstant = right.isIntegerConstant() && right.immediate() >>> (Integer.SIZE - 1) == 1;
        if (!isLargeConstant && !isUnsignedInt(right)) {
            return false;
        }
        int second = isLargeConstant ? operands.use(right.immediate() << Integer.SIZE) : inUpperHalf(right);
        selection.emit(RiscVForms.MULHU, word, selection.define(value), inUpperHalf(value.operand(0)), second);
        return true;
    }

    private int inUpperHalf(Value extension) {
        return operands.emit(RiscVForms.SLL, operands.temporary(), operands.use(extension.operand(0)), Integer.SIZE);
    }

    private void shift(RiscVForms.Binary forms, int size, Value value) {
        Value count = value.operand(1);
        int mask = Math.max(value.type().bits(), Integer.SIZE) - 1;
        int source = operands.use(value.operand(0));
        if (count.isIntegerConstant()) {
            withImmediate(forms, size, value, source, count.immediate() & mask);
        } else {
            int counter = operands.use(selection.significantPart(count, mask));
            selection.emit(forms.register(), size, selection.define(value), source, counter);
        }
    }
}
