package dev.tamp.codegen.machine;

import java.util.Arrays;

/**
 * Registers are ints, so that operands are primitive arrays: a target's own are below 64, which makes a set of them a
 * {@code long}, and virtual ones follow.
 */
public final class Register {
    public static final int NONE = -1;
    public static final int FIRST_VIRTUAL = Long.SIZE;

    private Register() {}

    public static boolean isVirtual(int register) {
        return register >= FIRST_VIRTUAL;
    }

    public static boolean isPhysical(int register) {
        return register >= 0 && register < FIRST_VIRTUAL;
    }

    /** The set that holds just {@code register}; empty unless that is physical. */
    public static long bit(int register) {
        return isPhysical(register) ? 1L << register : 0;
    }

    public static long setOf(int... registers) {
        long set = 0;
        for (int register : registers) {
            set |= bit(register);
        }
        return set;
    }

    /** The registers from {@code first} to {@code last}, both included. */
    public static int[] sequence(int first, int last) {
        int[] registers = new int[last - first + 1];
        Arrays.setAll(registers, i -> first + i);
        return registers;
    }

    /** The members of a set, in ascending order. */
    public static int[] members(long set) {
        int[] registers = new int[Long.bitCount(set)];
        long rest = set;
        for (int i = 0; rest != 0; i++, rest &= rest - 1) {
            registers[i] = Long.numberOfTrailingZeros(rest);
        }
        return registers;
    }
}
