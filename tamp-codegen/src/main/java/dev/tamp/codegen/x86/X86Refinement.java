package dev.tamp.codegen.x86;

import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.BlockLiveness;
import dev.tamp.codegen.machine.Condition;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Trait;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Shortens allocated code where the flags allow it. */
final class X86Refinement {
    /** The operations that leave the zero flag as a test of their result would. */
    private static final Set<Form> SETS_ZERO_FLAG = new HashSet<>(List.of(X86Forms.NEG));

    static {
        for (X86Forms.Binary binary : List.of(X86Forms.ADD, X86Forms.SUB, X86Forms.AND, X86Forms.OR, X86Forms.XOR)) {
            Collections.addAll(
                    SETS_ZERO_FLAG, binary.register(), binary.register().withMemory(1), binary.immediate());
        }
    }

    private final List<MachineInstruction> code;
    private final BlockLiveness liveness;

    X86Refinement(List<MachineInstruction> code, BlockLiveness liveness) {
        this.code = code;
        this.liveness = liveness;
    }

    void run() {
        for (int i = 0; i < code.size(); i++) {
            MachineInstruction instruction = code.get(i);
            if (instruction.is(X86Forms.MOV_IMMEDIATE)
                    && instruction.immediate() == 0
                    && !liveness.areFlagsLiveAfter(i)) {
                instruction.become(new MachineInstruction(X86Forms.ZERO, Integer.BYTES, instruction.register(0)));
            } else if (instruction.is(X86Forms.LEA) && !liveness.areFlagsLiveAfter(i)) {
                addInPlace(instruction);
            } else if (instruction.is(X86Forms.TEST.register()) && repeatsFlags(i)) {
                instruction.erase();
            } else if (instruction.is(X86Forms.STORE_WORD)
                    && i >= 2
                    && !liveness.isLiveAfter(i, instruction.register(0))) {
                updateInMemory(code.get(i - 2), code.get(i - 1), instruction);
            }
        }
    }

    private static void addInPlace(MachineInstruction lea) {
        int result = lea.register(0);
        Address address = lea.address();
        if (address.symbol() != null || address.shift() != 0 || lea.base() == Register.NONE) {
            return;
        }
        if (lea.index() == Register.NONE && address.offset() == 0) {
            lea.become(new MachineInstruction(X86Forms.MOV, lea.size(), result, lea.base()));
        } else if (lea.index() == Register.NONE && lea.base() == result) {
            lea.become(
                    new MachineInstruction(X86Forms.ADD.immediate(), lea.size(), result).immediate(address.offset()));
        } else if (address.offset() == 0 && (lea.base() == result || lea.index() == result)) {
            int other = lea.base() == result ? lea.index() : lea.base();
            lea.become(new MachineInstruction(X86Forms.ADD.register(), lea.size(), result, other));
        }
    }

    /** Whether the test of a register against itself tells its readers nothing that its computation has not. */
    private boolean repeatsFlags(int index) {
        MachineInstruction test = code.get(index);
        int writer = index - 1;
        while (writer >= 0
                && !code.get(writer).has(Trait.WRITES_FLAGS)
                && (code.get(writer).physicalDefinitions() & test.physicalUses()) == 0) {
            writer--;
        }
        if (writer < 0
                || !SETS_ZERO_FLAG.contains(code.get(writer).form())
                || code.get(writer).size() != test.size()
                || code.get(writer).physicalDefinitions() != test.physicalUses()) {
            return false;
        }
        for (int i = index; liveness.areFlagsLiveAfter(i); i++) {
            Condition condition = code.get(i + 1).condition();
            if (code.get(i + 1).has(Trait.READS_FLAGS)
                    && condition != Condition.EQUAL
                    && condition != Condition.NOT_EQUAL) {
                return false;
            }
        }
        return true;
    }

    /** Joins a load, an operation and a store of the same word, as spilling leaves them around an addition. */
    private static void updateInMemory(
            MachineInstruction load, MachineInstruction operation, MachineInstruction store) {
        int register = store.register(0);
        boolean isUpdate = load.is(X86Forms.LOAD_WORD)
                && !load.isVolatile()
                && !store.isVolatile()
                && load.register(0) == register
                && load.memory().equals(store.memory())
                && load.base() != register
                && load.index() != register
                && load.size() == store.size()
                && operation.size() == store.size()
                && SETS_ZERO_FLAG.contains(operation.form())
                && !operation.hasAddress()
                && operation.register(0) == register
                && (operation.registerCount() == 1 || operation.register(1) != register);
        if (isUpdate) {
            operation.replaceWithMemory(0, store.memory());
            load.erase();
            store.erase();
        }
    }
}
