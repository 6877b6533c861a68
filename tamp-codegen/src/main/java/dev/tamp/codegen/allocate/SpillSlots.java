package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.FrameSlot;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.Memory;
import java.util.ArrayList;
import java.util.List;

/** Gives slots to the variables that spend time in memory. Those that are never live at once share one. */
final class SpillSlots {
    /** Trying every slot would take quadratic time in a huge function. */
    private static final int MOST_TRIES = 48;

    private final MachineFunction function;
    private final List<FrameSlot> slots = new ArrayList<>();
    private final List<int[]> taken = new ArrayList<>();
    private final boolean mayShare;

    SpillSlots(MachineFunction function) {
        this.function = function;
        mayShare = !function.callsReturnsTwice();
    }

    Memory of(Variable variable) {
        if (variable.slot == null) {
            variable.slot = find(variable);
        }
        return Memory.of(variable.slot, 0);
    }

    private FrameSlot find(Variable variable) {
        for (int i = Math.max(0, slots.size() - MOST_TRIES); mayShare && i < slots.size(); i++) {
            if (slots.get(i).size() == variable.size && !Ranges.overlap(taken.get(i), variable.ranges)) {
                taken.set(i, Ranges.union(taken.get(i), variable.ranges));
                return slots.get(i);
            }
        }
        slots.add(newSlot(variable.size));
        taken.add(variable.ranges);
        return slots.getLast();
    }

    FrameSlot newSlot(int size) {
        int alignment = Math.min(size, function.source().target().triple().stackAlignment());
        return function.newSlot(FrameSlot.Kind.SPILL, size, alignment);
    }
}
