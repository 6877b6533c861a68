package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.Role;

/** One instruction's use of a variable, packed into an int that sorts by position. */
final class Use {
    private static final int READS = 1;
    private static final int WRITES = 2;
    private static final int EARLY = 4;
    private static final int FLAG_BITS = 3;

    private Use() {}

    /** Uses by several operands of one instruction combine by bitwise or. */
    static int of(int index, Role role) {
        return index << FLAG_BITS
                | (role.reads() ? READS : 0)
                | (role.writes() ? WRITES : 0)
                | (role == Role.DEFINE_EARLY ? EARLY : 0);
    }

    /** A value that sorts before every use by that instruction, and after all earlier ones. */
    static int lowestAt(int index) {
        return index << FLAG_BITS;
    }

    static int index(int use) {
        return use >> FLAG_BITS;
    }

    static boolean reads(int use) {
        return (use & READS) != 0;
    }

    static boolean writes(int use) {
        return (use & WRITES) != 0;
    }

    /** The first position at which the instruction needs the variable's register. */
    static int from(int use) {
        return (use & (READS | EARLY)) != 0 ? Positions.read(index(use)) : Positions.write(index(use));
    }

    /** The position at which the instruction is done with it. */
    static int to(int use) {
        return writes(use) ? Positions.after(index(use)) : Positions.write(index(use));
    }
}
