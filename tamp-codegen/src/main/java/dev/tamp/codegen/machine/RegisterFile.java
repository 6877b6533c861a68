package dev.tamp.codegen.machine;

import java.util.Arrays;
import java.util.List;

/**
 * A target's registers.
 *
 * @param general the general registers that may be allocated, the cheapest first
 * @param floats likewise
 * @param floatBank all floating-point registers
 * @param calleeSaved those that a call preserves; it destroys every other allocatable register
 * @param framePointer one of the callee-saved; it is not allocated in a function that needs it
 */
public record RegisterFile(
        List<Integer> general,
        List<Integer> floats,
        long floatBank,
        long calleeSaved,
        int stackPointer,
        int framePointer) {
    /** An allocation order made of several runs. */
    public static List<Integer> order(int[]... runs) {
        return Arrays.stream(runs).flatMapToInt(Arrays::stream).boxed().toList();
    }

    public Bank bankOf(int physical) {
        return (floatBank & Register.bit(physical)) != 0 ? Bank.FLOAT : Bank.GENERAL;
    }

    /** The registers of a bank that may be allocated and are not {@code reserved}, the cheapest first. */
    public int[] allocationOrder(Bank bank, long reserved) {
        List<Integer> all = bank == Bank.GENERAL ? general : floats;
        int[] order = new int[all.size()];
        int count = 0;
        for (int register : all) {
            if ((reserved & Register.bit(register)) == 0) {
                order[count++] = register;
            }
        }
        return Arrays.copyOf(order, count);
    }

    public long allocatable() {
        return Register.setOf(allocationOrder(Bank.GENERAL, 0)) | Register.setOf(allocationOrder(Bank.FLOAT, 0));
    }
}
