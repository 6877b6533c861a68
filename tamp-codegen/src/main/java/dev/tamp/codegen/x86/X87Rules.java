package dev.tamp.codegen.x86;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.FrameSlot;
import dev.tamp.codegen.machine.Machine;
import dev.tamp.codegen.machine.Memory;
import dev.tamp.codegen.machine.Trait;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Selects 80-bit arithmetic. Between expressions such a value is 16 bytes in an SSE register, so the allocator need
 * not know the x87 stack; within one it stays on that stack. It gets there and back through a slot.
 */
final class X87Rules {
    /** Each level of an expression may hold one of the eight stack registers. */
    private static final int DEEPEST = 5;

    private static final Form LOAD = x87("fldt {a}");
    private static final Form LOAD_FLOAT = x87("flds {a}");
    private static final Form LOAD_DOUBLE = x87("fldl {a}");
    private static final Form LOAD_INTEGER = x87("fildq {a}");
    private static final Form POP = x87("fstpt {a}");
    private static final Form POP_FLOAT = x87("fstps {a}");
    private static final Form POP_DOUBLE = x87("fstpl {a}");
    private static final Form POP_INTEGER = x87("fistpq {a}");
    private static final Form SAVE_CONTROL = x87("fnstcw {a}");
    private static final Form LOAD_CONTROL = x87("fldcw {a}");
    private static final Form COMPARE = Form.of("fucomip %st(1), %st; fstp %st(0)", Trait.EFFECT, Trait.WRITES_FLAGS);

    // AT&T syntax has the reversed and plain mnemonics the wrong way round.
    private static final Map<Opcode, Form> OPERATIONS = Map.of(
            Opcode.FADD, x87("faddp %st, %st(1)"),
            Opcode.FSUB, x87("fsubrp %st, %st(1)"),
            Opcode.FMUL, x87("fmulp %st, %st(1)"),
            Opcode.FDIV, x87("fdivrp %st, %st(1)"),
            Opcode.FNEG, x87("fchs"),
            Opcode.FABS, x87("fabs"),
            Opcode.FSQRT, x87("fsqrt"));

    private static final int ROUND_TOWARD_ZERO = 0xc00;

    private final Selection selection;
    private final X86Operands operands;
    private final Machine machine;
    private @Nullable FrameSlot slot;

    X87Rules(Selection selection, X86Operands operands) {
        this.selection = selection;
        this.operands = operands;
        machine = selection.function().machine();
    }

    private static Form x87(String text) {
        return Form.of(text, Trait.EFFECT);
    }

    /** Selects an operation that has an 80-bit operand or result. */
    void select(Value value) {
        int result = selection.define(value);
        if (value.type() == Type.F80) {
            compute(value, 0);
            pop(result);
            return;
        }
        push(value.operand(0), 0);
        if (value.is(Opcode.FTOS)) {
            popTruncated();
        } else {
            selection.emit(value.type() == Type.F32 ? POP_FLOAT : POP_DOUBLE, 0).at(scratch(0));
        }
        selection.emit(
                machine.load(Bank.of(value.type()), value.type().size(), result).at(scratch(0)));
    }

    void compare(Value left, Value right) {
        push(right, 0);
        push(left, 1);
        selection.emit(COMPARE, 0);
    }

    void push(int register) {
        pushFrom(register, Type.F80);
    }

    void pop(int register) {
        selection.emit(POP, 0).at(scratch(0));
        selection.emit(machine.load(Bank.FLOAT, Type.F80.size(), register).at(scratch(0)));
    }

    private void push(Value value, int depth) {
        boolean isArithmetic =
                OPERATIONS.containsKey(value.opcode()) || value.is(Opcode.FCONVERT) || value.is(Opcode.STOF);
        if (depth < DEEPEST
                && isArithmetic
                && selection.hasOneUse(value)
                && value.block() == selection.current().block()) {
            compute(value, depth);
        } else if (value.isConstant()) {
            selection.emit(LOAD, 0).at(operands.literal(value.constant()));
        } else {
            push(selection.use(value));
        }
    }

    private void compute(Value value, int depth) {
        Form operation = OPERATIONS.get(value.opcode());
        if (operation == null) {
            pushFrom(selection.use(value.operand(0)), value.operand(0).type());
            return;
        }
        for (int i = 0; i < value.operandCount(); i++) {
            push(value.operand(i), depth + 1);
        }
        selection.emit(operation, 0);
    }

    private void pushFrom(int register, Type type) {
        selection.emit(machine.store(Bank.of(type), type.size(), register).at(scratch(0)));
        Form load = switch (type) {
            case F32 -> LOAD_FLOAT;
            case F64 -> LOAD_DOUBLE;
            case F80 -> LOAD;
            default -> LOAD_INTEGER;
        };
        selection.emit(load, 0).at(scratch(0));
    }

    /** The instruction that truncates came with SSE3, so the rounding mode is changed for a moment. */
    private void popTruncated() {
        Memory usual = scratch(Long.BYTES);
        Memory truncating = scratch(Long.BYTES + Short.BYTES);
        selection.emit(SAVE_CONTROL, 0).at(usual);
        selection.emit(SAVE_CONTROL, 0).at(truncating);
        selection
                .emit(X86Forms.OR.immediate().withMemory(0), Short.BYTES)
                .immediate(ROUND_TOWARD_ZERO)
                .at(truncating);
        selection.emit(LOAD_CONTROL, 0).at(truncating);
        selection.emit(POP_INTEGER, 0).at(scratch(0));
        selection.emit(LOAD_CONTROL, 0).at(usual);
    }

    private Memory scratch(int offset) {
        if (slot == null) {
            slot = selection.function().newSlot(FrameSlot.Kind.LOCAL, Type.F80.size(), Type.F80.size());
        }
        return Memory.of(slot, offset);
    }
}
