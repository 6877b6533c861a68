package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Machine;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Memory;
import dev.tamp.codegen.machine.Register;
import java.util.ArrayList;
import java.util.List;

/** The moves between two instructions. They act as if in this order: stores, moves all at once, loads. */
final class Gap {
    /** A variable's move from one register to another. */
    record Move(int destination, int source, Bank bank, int size) {}

    final List<MachineInstruction> stores = new ArrayList<>(0);
    final List<Move> moves = new ArrayList<>(0);
    final List<MachineInstruction> loads = new ArrayList<>(0);

    void emit(List<MachineInstruction> code, Machine machine, SpillSlots slots) {
        code.addAll(stores);
        while (!moves.isEmpty()) {
            int ready = readyMove();
            Move move = moves.remove(Math.max(ready, 0));
            if (ready >= 0) {
                code.add(MachineInstruction.copy(move.size(), move.destination(), move.source()));
            } else {
                // Only cycles remain, which are too rare to keep a register free for.
                Memory parking = Memory.of(slots.newSlot(move.size()), 0);
                code.add(machine.store(move.bank(), move.size(), move.source()).at(parking));
                loads.addFirst(machine.load(move.bank(), move.size(), move.destination())
                        .at(parking));
            }
        }
        code.addAll(loads);
    }

    /** The index of a move whose destination no other still reads, or -1. */
    private int readyMove() {
        long sources = 0;
        for (Move move : moves) {
            sources |= Register.bit(move.source());
        }
        for (int i = 0; i < moves.size(); i++) {
            if ((sources & Register.bit(moves.get(i).destination())) == 0) {
                return i;
            }
        }
        return -1;
    }
}
