package dev.tamp.codegen.tidy;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.FrameSlot;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Trait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Forwards stored and loaded values to later loads, and drops stores that nothing can read, within one block.
 *
 * <p>Two accesses are the same only if their addresses are written alike and no register in them changes in between.
 * They are apart only if they name different slots, if one is a spill slot, or if they differ in nothing but offsets
 * that keep them apart. Volatile accesses and instructions with unknown effects end every search.
 */
final class MemoryPeephole {
    private final MachineFunction function;
    private final List<MachineInstruction> code;
    private final int window;

    MemoryPeephole(MachineFunction function, List<MachineInstruction> code, int window) {
        this.function = function;
        this.code = code;
        this.window = window;
    }

    boolean run() {
        boolean changed = false;
        for (int i = 0; i < code.size(); i++) {
            if (isPlain(code.get(i), Trait.LOAD)) {
                changed |= forward(i);
            }
        }
        for (int i = 0; i < code.size(); i++) {
            if (isPlain(code.get(i), Trait.STORE) && (storesWhatIsThere(i) || isNeverRead(i))) {
                code.get(i).erase();
                changed = true;
            }
        }
        return changed;
    }

    private boolean forward(int index) {
        MachineInstruction load = code.get(index);
        MachineInstruction holder = holderOfSameBytes(index);
        if (holder == null || function.bankOf(holder.register(0)) != function.bankOf(load.register(0))) {
            return false;
        }
        boolean isFloat = function.bankOf(load.register(0)) == Bank.FLOAT;
        boolean isRepeat = holder.is(load.form()) && holder.size() == load.size();
        boolean isWord = load.accessSize() == function.source().target().pointerSize()
                && function.bankOf(load.register(0)) == Bank.GENERAL;
        Form move = isRepeat || isWord ? Form.COPY : load.form().registerForm();
        // A float register need not hold a narrower float as the low bytes of a wider one.
        if (move == null || (isFloat && holder.accessSize() != load.accessSize())) {
            return false;
        }
        if (move == Form.COPY && holder.register(0) == load.register(0)) {
            load.erase();
        } else {
            // A load fills its whole register, and later code may rely on that.
            int size = move == Form.COPY
                    ? Math.max(load.size(), function.source().target().pointerSize())
                    : load.size();
            load.become(
                    new MachineInstruction(move, isFloat ? load.size() : size, load.register(0), holder.register(0)));
        }
        return true;
    }

    private boolean storesWhatIsThere(int index) {
        MachineInstruction store = code.get(index);
        MachineInstruction holder = store.form().operandCount() == 1 ? holderOfSameBytes(index) : null;
        return holder != null && holder.register(0) == store.register(0);
    }

    /** An earlier load or store of just these bytes, whose register and memory still agree. */
    private @Nullable MachineInstruction holderOfSameBytes(int index) {
        MachineInstruction access = code.get(index);
        long written = 0;
        for (int i = index - 1; i >= Math.max(0, index - window); i--) {
            MachineInstruction earlier = code.get(i);
            long definitions = earlier.physicalDefinitions();
            if ((definitions & addressRegisters(access)) != 0) {
                return null;
            }
            if ((isPlain(earlier, Trait.LOAD) || isPlain(earlier, Trait.STORE))
                    && earlier.form().operandCount() == 1
                    && (written & Register.bit(earlier.register(0))) == 0
                    && covers(earlier, access)
                    && earlier.address().offset() == access.address().offset()) {
                return earlier;
            }
            if (mayTouch(earlier, Trait.WRITES_MEMORY, access)) {
                return null;
            }
            written |= definitions;
        }
        return null;
    }

    private boolean isNeverRead(int index) {
        MachineInstruction store = code.get(index);
        for (int i = index + 1; i < code.size() && i <= index + window; i++) {
            MachineInstruction later = code.get(i);
            if (isPlain(later, Trait.STORE) && covers(later, store)) {
                return true;
            }
            if (later.has(Trait.EXIT)) {
                FrameSlot slot = store.slot();
                return slot != null && slot.holdsValues();
            }
            // After a second return from a call, even a spill slot may be read.
            if (later.has(Trait.CALL)
                    || mayTouch(later, Trait.READS_MEMORY, store)
                    || (later.physicalDefinitions() & addressRegisters(store)) != 0) {
                return false;
            }
        }
        return false;
    }

    private static boolean isPlain(MachineInstruction instruction, Trait kind) {
        return instruction.has(kind) && !instruction.isVolatile() && !instruction.has(Trait.WRITES_BACK);
    }

    private static long addressRegisters(MachineInstruction access) {
        return Register.bit(access.base()) | Register.bit(access.index());
    }

    private static boolean hasSameOrigin(MachineInstruction a, MachineInstruction b) {
        return a.base() == b.base() && a.index() == b.index() && a.address().hasSameOrigin(b.address());
    }

    private static boolean covers(MachineInstruction outer, MachineInstruction inner) {
        return hasSameOrigin(outer, inner)
                && outer.address().offset() <= inner.address().offset()
                && end(inner) <= end(outer);
    }

    private static long end(MachineInstruction access) {
        return access.address().offset() + access.accessSize();
    }

    /** Whether {@code other} may read or write, as {@code how} says, a byte that the plain access touches. */
    private static boolean mayTouch(MachineInstruction other, Trait how, MachineInstruction access) {
        if (other.has(Trait.EFFECT) || other.isVolatile()) {
            return true;
        }
        if (!other.has(how) && !other.has(Trait.CALL)) {
            return false;
        }
        if (!other.hasAddress() || other.has(Trait.CALL)) {
            return !access.address().isSpillSlot();
        }
        if ((isPlain(other, Trait.LOAD) || isPlain(other, Trait.STORE)) && hasSameOrigin(other, access)) {
            return other.address().offset() < end(access) && access.address().offset() < end(other);
        }
        boolean bothInFrame = other.slot() != null && access.slot() != null;
        return bothInFrame
                ? other.slot() == access.slot()
                : !other.address().isSpillSlot() && !access.address().isSpillSlot();
    }
}
