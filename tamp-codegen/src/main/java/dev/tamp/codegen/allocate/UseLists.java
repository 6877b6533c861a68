package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import java.util.Arrays;

/** The {@link Use}s of each virtual register, in order, as the instructions name them now. */
final class UseLists {
    private final int[] start;
    private final int[] end;
    private final int[] uses;

    UseLists(Positions positions, int registerCount) {
        start = new int[registerCount + 1];
        for (int index = 0; index < positions.indexCount(); index++) {
            if (positions.isInstruction(index)) {
                count(positions.instruction(index));
            }
        }
        for (int register = 0; register < registerCount; register++) {
            start[register + 1] += start[register];
        }
        end = start.clone();
        uses = new int[start[registerCount]];
        for (int index = 0; index < positions.indexCount(); index++) {
            if (positions.isInstruction(index)) {
                record(index, positions.instruction(index));
            }
        }
    }

    private void count(MachineInstruction instruction) {
        for (int i = 0; i < instruction.registerCount(); i++) {
            if (Register.isVirtual(instruction.register(i))) {
                start[instruction.register(i) + 1]++;
            }
        }
    }

    private void record(int index, MachineInstruction instruction) {
        for (int i = 0; i < instruction.registerCount(); i++) {
            int register = instruction.register(i);
            if (Register.isVirtual(register)) {
                boolean again = end[register] > start[register] && Use.index(uses[end[register] - 1]) == index;
                uses[again ? end[register] - 1 : end[register]++] |= Use.of(index, instruction.role(i));
            }
        }
    }

    boolean isUsed(int register) {
        return end[register] > start[register];
    }

    int[] of(int register) {
        return Arrays.copyOfRange(uses, start[register], end[register]);
    }
}
