package dev.tamp.codegen.riscv;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.Memory;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Access;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** Selects loads, stores and atomic operations on RISC-V, with the fences that its C ABI maps each order to. */
final class RiscVMemoryRules {
    private final Selection selection;
    private final RiscVOperands operands;
    private final RiscVExtensions extensions;

    RiscVMemoryRules(Selection selection, RiscVOperands operands, RiscVExtensions extensions) {
        this.selection = selection;
        this.operands = operands;
        this.extensions = extensions;
    }

    private static boolean acquires(Value operation) {
        return switch (operation.access().ordering()) {
            case ACQUIRE, ACQUIRE_RELEASE, SEQUENTIAL -> true;
            case NONE, RELAXED, RELEASE -> false;
        };
    }

    private static boolean releases(Value operation) {
        return switch (operation.access().ordering()) {
            case RELEASE, ACQUIRE_RELEASE, SEQUENTIAL -> true;
            case NONE, RELAXED, ACQUIRE -> false;
        };
    }

    private static boolean isSequential(Value operation) {
        return operation.access().ordering() == Access.Ordering.SEQUENTIAL;
    }

    void load(Value load) {
        if (extensions.isCleared(load)) {
            selection.function().widen(selection.define(load), operands.word());
        }
        load(load, load, extensions.loadsSigned(load));
    }

    /** Selects a load that gives {@code result}, which is the load itself, its extension or its low part. */
    void load(Value result, Value load, boolean isSigned) {
        int size = Math.min(load.type().size(), result.type().size());
        Form form =
                load.type().isFloat() ? RiscVForms.LOAD_FLOAT : RiscVForms.integerLoad(size, isSigned, operands.word());
        Memory source = operands.memory(load.operand(0));
        fenceIf(isSequential(load), RiscVForms.FULL_FENCE);
        selection
                .emit(form, size, selection.define(result))
                .at(source)
                .isVolatile(!load.access().isPlain());
        fenceIf(acquires(load), RiscVForms.ACQUIRE_FENCE);
    }

    void store(Value store) {
        Value value = store.operand(1);
        Form form = value.type().isFloat() ? RiscVForms.STORE_FLOAT : RiscVForms.STORE_INTEGER;
        long bits = value.type() == Type.F32 ? (int) value.immediate() : value.immediate();
        int source;
        if (value.isConstant() && value.type().isFloat() && RiscVConstants.cost(bits) <= 2) {
            form = RiscVForms.STORE_INTEGER;
            source = operands.use(bits);
        } else {
            source = operands.use(value);
        }
        Memory destination = operands.memory(store.operand(0));
        fenceIf(releases(store), RiscVForms.RELEASE_FENCE);
        selection
                .emit(form, value.type().size(), source)
                .at(destination)
                .isVolatile(!store.access().isPlain());
        fenceIf(isSequential(store), RiscVForms.FULL_FENCE);
    }

    private void fenceIf(boolean isNeeded, Form fence) {
        if (isNeeded) {
            selection.emit(fence, 0);
        }
    }

    void fence(Value fence) {
        Form form = switch (fence.access().ordering()) {
            case NONE, RELAXED -> RiscVForms.COMPILER_FENCE;
            case ACQUIRE -> RiscVForms.ACQUIRE_FENCE;
            case RELEASE -> RiscVForms.RELEASE_FENCE;
            case ACQUIRE_RELEASE, SEQUENTIAL -> RiscVForms.FULL_FENCE;
        };
        selection.emit(form, 0);
    }

    void update(Value operation) {
        Form form = switch (operation.opcode()) {
            case ATOMIC_ADD -> RiscVForms.AMOADD;
            case ATOMIC_AND -> RiscVForms.AMOAND;
            case ATOMIC_OR -> RiscVForms.AMOOR;
            case ATOMIC_XOR -> RiscVForms.AMOXOR;
            case ATOMIC_EXCHANGE -> RiscVForms.AMOSWAP;
            default -> throw new IllegalArgumentException("cannot select " + operation);
        };
        int address = selection.use(operation.operand(0));
        selection
                .emit(
                        form,
                        operation.type().size(),
                        selection.define(operation),
                        address,
                        operands.use(operation.operand(1)))
                .immediate((acquires(operation) ? RiscVSyntax.ACQUIRES : 0)
                        | (releases(operation) ? RiscVSyntax.RELEASES : 0));
    }

    void compareExchange(Value operation) {
        selection.emit(
                RiscVForms.COMPARE_EXCHANGE,
                operation.type().size(),
                selection.define(operation),
                selection.use(operation.operand(0)),
                operands.use(operation.operand(1)),
                operands.use(operation.operand(2)));
    }
}
