package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import java.util.Arrays;

/**
 * Gives the two sides of a copy one virtual register wherever they are never live at once, the most frequent copies
 * first. It does not ask whether the result can be coloured: splitting undoes what goes too far.
 */
final class Coalescer {
    private final MachineFunction function;
    private final Positions positions;
    private final int[][] ranges;
    private final int[] leader;

    /** Works on {@code ranges}, indexed by register, in place. */
    Coalescer(MachineFunction function, Positions positions, int[][] ranges) {
        this.function = function;
        this.positions = positions;
        this.ranges = ranges;
        leader = new int[ranges.length];
        Arrays.setAll(leader, register -> register);
    }

    /** Renames the registers in all instructions, and erases the copies that become needless. */
    void run() {
        for (long copy : copiesByFrequency()) {
            MachineInstruction instruction = positions.instruction((int) copy);
            join(find(instruction.register(0)), find(instruction.register(1)));
        }
        for (int index = 0; index < positions.indexCount(); index++) {
            if (positions.isInstruction(index)) {
                rename(positions.instruction(index));
            }
        }
    }

    private long[] copiesByFrequency() {
        long[] copies = new long[positions.indexCount()];
        int count = 0;
        for (int index = 0; index < positions.indexCount(); index++) {
            if (positions.isInstruction(index) && isVirtualCopy(positions.instruction(index))) {
                // Positive floats sort as their bits do.
                copies[count++] = (long) -Float.floatToIntBits(positions.frequency(index)) << Integer.SIZE | index;
            }
        }
        Arrays.sort(copies, 0, count);
        return Arrays.copyOf(copies, count);
    }

    private static boolean isVirtualCopy(MachineInstruction instruction) {
        return instruction.is(Form.COPY)
                && Register.isVirtual(instruction.register(0))
                && Register.isVirtual(instruction.register(1));
    }

    private int find(int register) {
        int current = register;
        while (leader[current] != current) {
            leader[current] = leader[leader[current]];
            current = leader[current];
        }
        return current;
    }

    private void join(int joining, int kept) {
        if (joining != kept && !Ranges.overlap(ranges[joining], ranges[kept])) {
            leader[joining] = kept;
            ranges[kept] = Ranges.union(ranges[joining], ranges[kept]);
            ranges[joining] = new int[0];
            function.widen(kept, function.sizeOf(joining));
        }
    }

    private void rename(MachineInstruction instruction) {
        for (int i = 0; i < instruction.registerCount(); i++) {
            if (Register.isVirtual(instruction.register(i))) {
                instruction.setRegister(i, find(instruction.register(i)));
            }
        }
        if (instruction.is(Form.COPY) && instruction.register(0) == instruction.register(1)) {
            instruction.erase();
        }
    }
}
