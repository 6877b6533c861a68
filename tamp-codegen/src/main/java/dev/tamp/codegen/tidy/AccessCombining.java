package dev.tamp.codegen.tidy;

import dev.tamp.codegen.machine.AccessForms;
import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Trait;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import java.util.List;

/**
 * Joins two neighbouring accesses into a pair, and an access with the addition that moves its base, within a window of
 * one block. One of the two instructions moves to the other, so it must commute with all that lies between.
 *
 * <p>Pairs are sought twice: before allocation, while a register is not yet used again in between, and after the frame
 * is laid out, when the distances between slots are known.
 */
public final class AccessCombining {
    private static final String OBLIGATION =
            "The instruction that moves shares no register or memory with those that it passes.";

    public static final Pass<MachineFunction> EARLY_PASS = Pass.optimization(
                    "pair-accesses", "Joins neighbouring loads or stores into pairs")
            .obligation(OBLIGATION)
            .applies(Applicability.FROM_O1)
            .follows("select", "it works on machine instructions")
            .runs((function, _) -> run(function, false));

    public static final Pass<MachineFunction> LATE_PASS = Pass.optimization(
                    "combine-accesses", "Pairs accesses to the frame, and lets an access move its own base")
            .obligation(OBLIGATION)
            .applies(Applicability.FROM_O1)
            .follows("frame", "it compares offsets in the frame")
            .runs((function, _) -> run(function, true));

    private static final int WINDOW = 12;

    private final AccessForms forms;
    private final int stackPointer;
    private final List<MachineInstruction> code;
    private boolean changed;

    private AccessCombining(AccessForms forms, int stackPointer, List<MachineInstruction> code) {
        this.stackPointer = stackPointer;
        this.forms = forms;
        this.code = code;
    }

    private static boolean run(MachineFunction function, boolean isAllocated) {
        AccessForms forms = function.machine().accessForms();
        if (forms == null) {
            return false;
        }
        boolean changed = false;
        for (MachineBlock block : function.blocks()) {
            AccessCombining combining =
                    new AccessCombining(forms, function.machine().registers().stackPointer(), block.instructions());
            for (int i = 0; i < combining.code.size(); i++) {
                combining.pair(i);
            }
            for (int i = 0; isAllocated && i < combining.code.size(); i++) {
                combining.writeBack(i);
            }
            if (combining.changed) {
                block.sweep();
                changed = true;
            }
        }
        return changed;
    }

    private void pair(int index) {
        MachineInstruction first = code.get(index);
        Trait kind = first.has(Trait.LOAD) ? Trait.LOAD : Trait.STORE;
        if (!first.has(kind) || !isBasePlusOffset(first) || writes(first, first.base())) {
            return;
        }
        for (int i = index + 1; i < code.size() && i <= index + WINDOW; i++) {
            MachineInstruction second = code.get(i);
            boolean isNeighbour = second.has(kind)
                    && isBasePlusOffset(second)
                    && second.base() == first.base()
                    && second.accessSize() == first.accessSize()
                    && Math.abs(offset(second) - offset(first)) == first.accessSize();
            if ((isNeighbour && !sharesRegister(first, second) && join(index, i))
                    || isBarrier(second)
                    || writes(second, first.base())) {
                return;
            }
        }
    }

    /** Loads would rather meet early and stores late. */
    private boolean join(int index, int later) {
        MachineInstruction first = code.get(index);
        MachineInstruction second = code.get(later);
        MachineInstruction pair =
                offset(first) < offset(second) ? forms.pair(first, second) : forms.pair(second, first);
        if (pair == null) {
            return false;
        }
        boolean canRise = canPass(second, index, later);
        boolean canSink = canPass(first, index, later);
        if (canRise && (first.has(Trait.LOAD) || !canSink)) {
            replace(first, second, pair);
        } else if (canSink) {
            replace(second, first, pair);
        }
        return canRise || canSink;
    }

    private void replace(MachineInstruction kept, MachineInstruction dropped, MachineInstruction both) {
        kept.become(both);
        dropped.erase();
        changed = true;
    }

    private boolean canPass(MachineInstruction access, int after, int before) {
        for (int i = after + 1; i < before; i++) {
            MachineInstruction other = code.get(i);
            boolean orderMatters = other.has(Trait.WRITES_MEMORY)
                    || (other.has(Trait.READS_MEMORY) && access.has(Trait.WRITES_MEMORY));
            if (sharesRegister(access, other)
                    || writesAnyOf(other, access)
                    || (orderMatters && mayOverlap(access, other))) {
                return false;
            }
        }
        return true;
    }

    /** Whether {@code other} names a register that the access writes. */
    private static boolean sharesRegister(MachineInstruction access, MachineInstruction other) {
        return access.has(Trait.LOAD) && mentions(other, access.register(0));
    }

    private static boolean writesAnyOf(MachineInstruction writer, MachineInstruction access) {
        for (int i = 0; i < access.registerCount(); i++) {
            if (writes(writer, access.register(i))) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayOverlap(MachineInstruction access, MachineInstruction other) {
        if (isBasePlusOffset(other) && other.base() == access.base()) {
            return offset(other) < offset(access) + access.accessSize()
                    && offset(access) < offset(other) + other.accessSize();
        }
        // A pair may span two slots, so only a single access can vouch for its own.
        boolean isSingle = other.has(Trait.LOAD) || other.has(Trait.STORE);
        return !isSingle || access.address().isSpillSlot() == other.address().isSpillSlot();
    }

    private void writeBack(int index) {
        long step = forms.step(code.get(index));
        if (step != 0 && !absorbStep(index, -1, step)) {
            absorbStep(index, 1, step);
        }
    }

    /** Gives the addition to the nearest instruction in one direction that names its register. */
    private boolean absorbStep(int index, int direction, long step) {
        int base = code.get(index).register(0);
        for (int i = index + direction;
                i >= 0 && i < code.size() && Math.abs(i - index) <= 2 * WINDOW;
                i += direction) {
            MachineInstruction access = code.get(i);
            if (isBarrier(access)) {
                return false;
            }
            if (mentions(access, base)) {
                if (!isOnlyBase(access, base)) {
                    return false;
                }
                long fromOldBase = offset(access) + (direction > 0 ? step : 0);
                MachineInstruction both = fromOldBase == 0 || fromOldBase == step
                        ? forms.withWriteBack(access, step, fromOldBase != 0)
                        : null;
                if (both != null) {
                    replace(access, code.get(index), both);
                }
                return both != null;
            }
        }
        return false;
    }

    /** The stack pointer is left out: the unwinder's directives follow its every step. */
    private boolean isOnlyBase(MachineInstruction access, int base) {
        if (!isBasePlusOffset(access) || access.base() != base || base == stackPointer) {
            return false;
        }
        for (int i = 0; i < access.form().operandCount(); i++) {
            if (access.register(i) == base) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBasePlusOffset(MachineInstruction instruction) {
        return instruction.hasAddress()
                && (instruction.has(Trait.READS_MEMORY) || instruction.has(Trait.WRITES_MEMORY))
                && !instruction.has(Trait.WRITES_BACK)
                && !isBarrier(instruction)
                && instruction.base() != Register.NONE
                && instruction.index() == Register.NONE
                && instruction.address().symbol() == null
                && instruction.address().style() == Address.Plain.STYLE;
    }

    private static boolean isBarrier(MachineInstruction instruction) {
        return instruction.isVolatile()
                || instruction.has(Trait.EFFECT)
                || instruction.has(Trait.CALL)
                || instruction.isTerminator();
    }

    private static long offset(MachineInstruction access) {
        return access.address().offset();
    }

    private static boolean mentions(MachineInstruction instruction, int register) {
        for (int i = 0; i < instruction.registerCount(); i++) {
            if (instruction.register(i) == register) {
                return true;
            }
        }
        return ((instruction.implicitUses() | instruction.implicitDefinitions()) & Register.bit(register)) != 0;
    }

    private static boolean writes(MachineInstruction instruction, int register) {
        for (int i = 0; register != Register.NONE && i < instruction.registerCount(); i++) {
            if (instruction.register(i) == register && instruction.role(i).writes()) {
                return true;
            }
        }
        return (instruction.implicitDefinitions() & Register.bit(register)) != 0;
    }
}
