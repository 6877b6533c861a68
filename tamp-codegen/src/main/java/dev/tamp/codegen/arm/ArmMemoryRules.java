package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.Machine;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Access;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** Selects loads, stores and atomic operations on ARM, which orders memory only at barriers. */
final class ArmMemoryRules {
    private final Selection selection;
    private final ArmOperands operands;
    private final Machine machine;

    ArmMemoryRules(Selection selection, ArmOperands operands) {
        this.selection = selection;
        this.operands = operands;
        machine = selection.function().machine();
    }

    void load(Value load, boolean isSigned) {
        int size = load.type().size();
        MachineInstruction instruction = machine.load(Bank.of(load.type()), size, selection.define(load));
        if (isSigned) {
            instruction.changeForm(size == 1 ? ThumbForms.LDRSB : ThumbForms.LDRSH);
        } else if (instruction.is(ThumbForms.LDR) && load.access().alignment() < WORD) {
            instruction.changeForm(ThumbForms.LDR_UNALIGNED);
        }
        selection.emit(at(instruction, load, load.type()));
        acquire(load);
    }

    void store(Value store) {
        Value value = store.operand(1);
        MachineInstruction instruction =
                machine.store(Bank.of(value.type()), value.type().size(), selection.use(value));
        if (value.type() == Type.I32 && store.access().alignment() < WORD) {
            instruction.changeForm(ThumbForms.STR_UNALIGNED);
        }
        at(instruction, store, value.type());
        release(store);
        selection.emit(instruction);
        if (store.access().ordering() == Access.Ordering.SEQUENTIAL) {
            selection.emit(ThumbForms.DMB, 0);
        }
    }

    private MachineInstruction at(MachineInstruction instruction, Value access, Type type) {
        return instruction
                .at(operands.memory(access.operand(0), Bank.of(type)))
                .isVolatile(!access.access().isPlain());
    }

    void fence(Value fence) {
        boolean isRelaxed = fence.access().ordering() == Access.Ordering.RELAXED;
        selection.emit(isRelaxed ? ThumbForms.COMPILER_FENCE : ThumbForms.DMB, 0);
    }

    void atomic(Value operation) {
        int size = operation.type().size();
        int result = selection.define(operation);
        int status = selection.temporary(Type.I32);
        int address = selection.use(operation.operand(0));
        int operand = selection.use(operation.operand(1));
        MachineInstruction loop = switch (operation.opcode()) {
            case ATOMIC_EXCHANGE ->
                new MachineInstruction(ThumbForms.ATOMIC_EXCHANGE, size, result, status, address, operand);
            case COMPARE_EXCHANGE ->
                new MachineInstruction(
                        ThumbForms.COMPARE_EXCHANGE,
                        size,
                        result,
                        status,
                        address,
                        zeroExtended(operand, size),
                        selection.use(operation.operand(2)));
            default ->
                new MachineInstruction(
                        update(operation.opcode()),
                        size,
                        result,
                        status,
                        address,
                        operand,
                        selection.temporary(Type.I32));
        };
        release(operation);
        selection.emit(loop);
        acquire(operation);
    }

    private static Form update(Opcode opcode) {
        return switch (opcode) {
            case ATOMIC_ADD -> ThumbForms.ATOMIC_ADD;
            case ATOMIC_SUB -> ThumbForms.ATOMIC_SUB;
            case ATOMIC_AND -> ThumbForms.ATOMIC_AND;
            case ATOMIC_OR -> ThumbForms.ATOMIC_OR;
            case ATOMIC_XOR -> ThumbForms.ATOMIC_XOR;
            default -> ThumbForms.ATOMIC_NAND;
        };
    }

    private int zeroExtended(int register, int size) {
        if (size == WORD) {
            return register;
        }
        int extended = selection.temporary(Type.I32);
        selection.emit(size == 1 ? ThumbForms.UXTB : ThumbForms.UXTH, WORD, extended, register);
        return extended;
    }

    private void acquire(Value operation) {
        barrier(operation, Access.Ordering.ACQUIRE);
    }

    private void release(Value operation) {
        barrier(operation, Access.Ordering.RELEASE);
    }

    private void barrier(Value operation, Access.Ordering wanted) {
        Access.Ordering ordering = operation.access().ordering();
        if (ordering == wanted
                || ordering == Access.Ordering.ACQUIRE_RELEASE
                || ordering == Access.Ordering.SEQUENTIAL) {
            selection.emit(ThumbForms.DMB, 0);
        }
    }
}
