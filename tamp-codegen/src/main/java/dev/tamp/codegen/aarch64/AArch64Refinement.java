package dev.tamp.codegen.aarch64;

import dev.tamp.codegen.machine.BlockLiveness;
import dev.tamp.codegen.machine.Condition;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Trait;
import java.util.List;
import java.util.Map;

/** Drops the comparisons whose flags an earlier instruction of the block has set or can set, and needless zeros. */
final class AArch64Refinement {
    private static final int WINDOW = 12;

    /** Each operation, with the one that also sets the flags. */
    private static final Map<Form, Form> SETTING_FLAGS = Map.of(
            AArch64Forms.ADD.shifted(), AArch64Forms.ADDS.shifted(),
            AArch64Forms.ADD.immediate(), AArch64Forms.ADDS.immediate(),
            AArch64Forms.SUB.shifted(), AArch64Forms.SUBS.shifted(),
            AArch64Forms.SUB.immediate(), AArch64Forms.SUBS.immediate());

    /** Each operation, with the comparison that gives its flags. */
    private static final Map<Form, Form> COMPARISONS = Map.of(
            AArch64Forms.ADD.shifted(), AArch64Forms.CMN.shifted(),
            AArch64Forms.ADD.immediate(), AArch64Forms.CMN.immediate(),
            AArch64Forms.SUB.shifted(), AArch64Forms.CMP.shifted(),
            AArch64Forms.SUB.immediate(), AArch64Forms.CMP.immediate());

    private final List<MachineInstruction> code;
    private final BlockLiveness liveness;

    AArch64Refinement(List<MachineInstruction> code, BlockLiveness liveness) {
        this.code = code;
        this.liveness = liveness;
    }

    void run() {
        for (int i = 0; i < code.size(); i++) {
            MachineInstruction instruction = code.get(i);
            boolean isComparison = instruction.has(Trait.WRITES_FLAGS)
                    && !instruction.has(Trait.READS_FLAGS)
                    && !instruction.hasSideEffect()
                    && instruction.physicalDefinitions() == 0;
            if (isComparison && takeFlagsFromEarlier(i)) {
                instruction.erase();
            } else if (i > 0 && code.get(i - 1).is(AArch64Forms.FLOAT_ZERO) && instruction.has(Trait.STORE)) {
                storeZeroRegisters(i);
            }
        }
    }

    /** A vector of zeros that only one store needs is not worth making. */
    private void storeZeroRegisters(int index) {
        MachineInstruction store = code.get(index);
        int vector = code.get(index - 1).register(0);
        MachineInstruction pair = store.register(0) == vector && !liveness.isLiveAfter(index, vector)
                ? AArch64Accesses.clearing(store)
                : null;
        if (pair != null) {
            store.become(pair);
            code.get(index - 1).erase();
        }
    }

    private boolean takeFlagsFromEarlier(int index) {
        MachineInstruction comparison = code.get(index);
        boolean flagsAreRead = false;
        for (int i = index - 1; i >= Math.max(0, index - WINDOW); i--) {
            MachineInstruction earlier = code.get(i);
            if (earlier.has(Trait.WRITES_FLAGS)) {
                return earlier.is(comparison.form()) && hasInputsOf(earlier, comparison);
            }
            boolean writesInput = (earlier.physicalDefinitions() & comparison.physicalUses()) != 0;
            Form settingFlags = flagsAreRead ? null : SETTING_FLAGS.get(earlier.form());
            if (settingFlags != null && (writesInput ? testsResult(index, earlier) : isDoneBy(comparison, earlier))) {
                earlier.changeForm(settingFlags);
                return true;
            }
            if (writesInput) {
                return false;
            }
            flagsAreRead |= earlier.has(Trait.READS_FLAGS);
        }
        return false;
    }

    private static boolean isDoneBy(MachineInstruction comparison, MachineInstruction operation) {
        return comparison.form() == COMPARISONS.get(operation.form()) && hasInputsOf(operation, comparison);
    }

    private static boolean hasInputsOf(MachineInstruction earlier, MachineInstruction comparison) {
        int results = earlier.registerCount() - comparison.registerCount();
        for (int i = 0; i < comparison.registerCount(); i++) {
            if (earlier.register(results + i) != comparison.register(i)) {
                return false;
            }
        }
        return earlier.size() == comparison.size() && earlier.immediate() == comparison.immediate();
    }

    /** Whether it compares the operation's result with zero, for readers that need neither carry nor overflow. */
    private boolean testsResult(int index, MachineInstruction operation) {
        MachineInstruction comparison = code.get(index);
        if (!comparison.is(AArch64Forms.CMP.immediate())
                || comparison.immediate() != 0
                || comparison.size() != operation.size()) {
            return false;
        }
        for (int i = index; liveness.areFlagsLiveAfter(i); i++) {
            MachineInstruction reader = code.get(i + 1);
            if (reader.has(Trait.READS_FLAGS) && !needsOnlyResult(reader.condition())) {
                return false;
            }
        }
        return true;
    }

    private static boolean needsOnlyResult(Condition condition) {
        return switch (condition) {
            case EQUAL, NOT_EQUAL, NEGATIVE, NOT_NEGATIVE -> true;
            default -> false;
        };
    }
}
