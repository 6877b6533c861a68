package dev.tamp.codegen.aarch64;

import static dev.tamp.codegen.aarch64.AArch64Registers.ZR;
import static dev.tamp.codegen.machine.Trait.EFFECT;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Trait;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Access;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.Map;
import java.util.Objects;

/** Selects loads, stores and atomic operations on AArch64. Every atomic update both acquires and releases. */
final class AArch64MemoryRules {
    private static final Form LOAD_ACQUIRE = Form.of("ldar{s} {d0}, [{u1:8}]", EFFECT);
    private static final Form STORE_RELEASE = Form.of("stlr{s} {u0}, [{u1:8}]", EFFECT);
    private static final Form EXCHANGE =
            Form.of("ldaxr{s} {e0}, [{u1:8}]; stlxr{s} w17, {u2}, [{u1:8}]; cbnz w17, .-8", EFFECT);
    private static final Form COMPARE_EXCHANGE = Form.of(
            "ldaxr{s} {e0}, [{u1:8}]; cmp {e0}, {u2}{z}; b.ne .+12; stlxr{s} w17, {u3}, [{u1:8}]; cbnz w17, .-16",
            EFFECT,
            Trait.WRITES_FLAGS);
    private static final Map<Opcode, Form> UPDATES = Map.of(
            Opcode.ATOMIC_EXCHANGE, EXCHANGE,
            Opcode.ATOMIC_ADD, update("add"),
            Opcode.ATOMIC_SUB, update("sub"),
            Opcode.ATOMIC_AND, update("and"),
            Opcode.ATOMIC_OR, update("orr"),
            Opcode.ATOMIC_XOR, update("eor"));
    private static final Form FENCE = Form.of("dmb ish", EFFECT);
    private static final Form ACQUIRE_FENCE = Form.of("dmb ishld", EFFECT);
    private static final Form COMPILER_FENCE = Form.of("// fence", EFFECT);
    private static final Form PREFETCH = Form.of("prfm pldl1keep, {a}", EFFECT);

    private final Selection selection;
    private final AArch64Operands operands;
    private final AArch64Addresses addresses;

    AArch64MemoryRules(Selection selection, AArch64Operands operands, AArch64Addresses addresses) {
        this.selection = selection;
        this.operands = operands;
        this.addresses = addresses;
    }

    /** The whole loop is one form, since a spill within it could keep its store from ever succeeding. */
    private static Form update(String name) {
        return Form.of(
                "ldaxr{s} {e0}, [{u1:8}]; " + name + " {x}, {e0}, {u2}; stlxr{s} w16, {x}, [{u1:8}]; cbnz w16, .-12",
                EFFECT);
    }

    void load(Value load) {
        int size = load.type().size();
        if (isOrdered(load)) {
            selection.emit(LOAD_ACQUIRE, size, selection.define(load), selection.use(load.operand(0)));
            if (operands.isSigned(load)) {
                selection.emit(
                        size == 1 ? AArch64Forms.SXTB : AArch64Forms.SXTH,
                        Integer.BYTES,
                        selection.define(load),
                        selection.define(load));
            }
        } else if (operands.isSigned(load)) {
            access(AArch64Accesses.loadSigned(size, Integer.BYTES, selection.define(load)), load);
        } else {
            access(AArch64Accesses.load(Bank.of(load.type()), size, selection.define(load)), load);
        }
    }

    /** Selects the sign extension of a load that can be folded. */
    void loadSigned(Value extension) {
        Value load = extension.operand(0);
        access(
                AArch64Accesses.loadSigned(
                        load.type().size(), AArch64Registers.width(extension), selection.define(extension)),
                load);
    }

    void store(Value store) {
        Value value = store.operand(1);
        int size = value.type().size();
        if (isOrdered(store)) {
            selection.emit(STORE_RELEASE, size, operands.orZero(value), selection.use(store.operand(0)));
        } else if (value.isConstant()
                && size <= Long.BYTES
                && (value.constant().isZero() || value.type() != Type.F64)) {
            // A general register gets the bits of a float no slower, and often sooner.
            int bits = value.constant().isZero()
                    ? ZR
                    : selection.invariant(
                            AArch64Forms.constant(
                                    Register.NONE, size, value.constant().low()),
                            Type.integerOfSize(size));
            access(AArch64Accesses.store(Bank.GENERAL, size, bits), store);
        } else {
            access(AArch64Accesses.store(Bank.of(value.type()), size, selection.use(value)), store);
        }
    }

    void prefetch(Value prefetch) {
        access(new MachineInstruction(PREFETCH, Long.BYTES), prefetch);
    }

    private void access(MachineInstruction instruction, Value operation) {
        instruction.at(addresses.memory(operation.operand(0), instruction.accessSize()));
        selection.emit(instruction.isVolatile(
                !operation.is(Opcode.PREFETCH) && !operation.access().isPlain()));
    }

    private static boolean isOrdered(Value operation) {
        return operation.access().isAtomic() && operation.access().ordering() != Access.Ordering.RELAXED;
    }

    void atomic(Value operation) {
        int address = selection.use(operation.operand(0));
        int value = operands.orZero(operation.operand(1));
        int size = operation.type().size();
        if (operation.is(Opcode.COMPARE_EXCHANGE)) {
            selection.emit(
                    COMPARE_EXCHANGE,
                    size,
                    selection.define(operation),
                    address,
                    value,
                    operands.orZero(operation.operand(2)));
        } else {
            selection.emit(
                    Objects.requireNonNull(UPDATES.get(operation.opcode())),
                    size,
                    selection.define(operation),
                    address,
                    value);
        }
    }

    void fence(Value fence) {
        boolean onlyAcquires = fence.access().ordering() == Access.Ordering.ACQUIRE;
        selection.emit(onlyAcquires ? ACQUIRE_FENCE : isOrdered(fence) ? FENCE : COMPILER_FENCE, 0);
    }
}
