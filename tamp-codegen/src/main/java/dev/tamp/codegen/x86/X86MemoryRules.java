package dev.tamp.codegen.x86;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.Machine;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Memory;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Access;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** Selects loads, stores and atomic operations on x86-64, whose plain accesses already acquire and release. */
final class X86MemoryRules {
    private final Selection selection;
    private final X86Operands operands;
    private final Machine machine;

    X86MemoryRules(Selection selection, X86Operands operands) {
        this.selection = selection;
        this.operands = operands;
        machine = selection.function().machine();
    }

    void load(Value load) {
        Memory source = operands.memory(load.operand(0));
        selection
                .emit(machine.load(Bank.of(load.type()), load.type().size(), selection.define(load)))
                .at(source)
                .isVolatile(!load.access().isPlain());
    }

    void store(Value store) {
        Value value = store.operand(1);
        int size = value.type().size();
        if (store.access().ordering() == Access.Ordering.SEQUENTIAL
                && !value.type().isFloat()) {
            exchange(X86Forms.XCHG, selection.temporary(value.type()), store);
        } else if (!store.access().isPlain() || !updateInPlace(store)) {
            Memory destination = operands.memory(store.operand(0));
            long bits = value.type() == Type.F32 ? (int) value.immediate() : value.immediate();
            MachineInstruction instruction = value.isConstant() && size <= Long.BYTES && bits == (int) bits
                    ? new MachineInstruction(X86Forms.STORE_IMMEDIATE, size).immediate(bits)
                    : machine.store(Bank.of(value.type()), size, selection.use(value));
            selection
                    .emit(instruction)
                    .at(destination)
                    .isVolatile(!store.access().isPlain());
            if (store.access().ordering() == Access.Ordering.SEQUENTIAL) {
                selection.emit(X86Forms.MFENCE, 0);
            }
        }
    }

    /** Selects the store of an operation on what its address held as one instruction, if it is one. */
    private boolean updateInPlace(Value store) {
        Value operation = store.operand(1);
        X86Forms.Binary forms = X86IntegerRules.formsOf(operation.opcode());
        if (forms == null || !selection.hasOneUse(operation)) {
            return false;
        }
        int loaded = isLoadFrom(operation.operand(0), store) ? 0 : 1;
        if (loaded == 1 && (operation.is(Opcode.SUB) || !isLoadFrom(operation.operand(1), store))) {
            return false;
        }
        Value other = operation.operand(1 - loaded);
        Memory destination = operands.memory(store.operand(0));
        int size = operation.type().size();
        if (X86Operands.isImmediate(other)) {
            selection
                    .emit(forms.immediate().withMemory(0), size)
                    .immediate(other.immediate())
                    .at(destination);
        } else {
            selection
                    .emit(forms.register().withMemory(0), size, selection.use(other))
                    .at(destination);
        }
        return true;
    }

    private boolean isLoadFrom(Value value, Value store) {
        return selection.canFoldLoad(value) && value.operand(0) == store.operand(0);
    }

    void atomic(Value operation) {
        switch (operation.opcode()) {
            case ATOMIC_EXCHANGE -> exchange(X86Forms.XCHG, selection.define(operation), operation);
            case ATOMIC_ADD, ATOMIC_SUB -> exchange(X86Forms.XADD, selection.define(operation), operation);
            case COMPARE_EXCHANGE -> {
                Memory memory = operands.memory(operation.operand(0));
                int replacement = selection.use(operation.operand(2));
                selection.copy(X86Registers.RAX, operation.operand(1));
                selection
                        .emit(X86Forms.CMPXCHG, operation.type().size(), replacement)
                        .at(memory);
                selection.copy(selection.define(operation), X86Registers.RAX);
            }
            default ->
                selection.emit(
                        operation.access().ordering() == Access.Ordering.SEQUENTIAL
                                ? X86Forms.MFENCE
                                : X86Forms.COMPILER_FENCE,
                        0);
        }
    }

    private void exchange(Form form, int register, Value operation) {
        Memory memory = operands.memory(operation.operand(0));
        Value value = operation.operand(1);
        selection.copy(register, value);
        if (operation.is(Opcode.ATOMIC_SUB)) {
            selection.emit(X86Forms.NEG, X86Operands.width(value), register);
        }
        selection.emit(form, value.type().size(), register).at(memory);
    }
}
