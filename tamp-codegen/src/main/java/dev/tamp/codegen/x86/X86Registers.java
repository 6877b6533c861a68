package dev.tamp.codegen.x86;

import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.RegisterFile;
import java.util.Arrays;
import java.util.List;

/** The registers of x86-64, numbered as the hardware does. */
final class X86Registers {
    static final int RAX = 0;
    static final int RCX = 1;
    static final int RDX = 2;
    static final int RBX = 3;
    static final int RSP = 4;
    static final int RBP = 5;
    static final int RSI = 6;
    static final int RDI = 7;
    static final int R8 = 8;
    static final int R9 = 9;
    static final int R11 = 11;
    static final int R12 = 12;
    static final int R15 = 15;
    static final int XMM0 = 16;
    static final int XMM15 = 31;

    /** The top of the x87 stack, which only the calling convention names. */
    static final int ST0 = 32;

    static final RegisterFile FILE = new RegisterFile(
            RegisterFile.order(
                    new int[] {RAX, RCX, RDX, RSI, RDI},
                    Register.sequence(R8, R11),
                    new int[] {RBX, RBP},
                    Register.sequence(R12, R15)),
            RegisterFile.order(Register.sequence(XMM0, XMM15)),
            Register.setOf(Register.sequence(XMM0, XMM15)),
            Register.setOf(RBX, RBP) | Register.setOf(Register.sequence(R12, R15)),
            RSP,
            RBP);

    /** By register, its names at 1, 2, 4 and 8 bytes. */
    private static final String[][] NAMES = new String[ST0][];

    static {
        List<String> stems = List.of("ax", "cx", "dx", "bx", "sp", "bp", "si", "di");
        for (int register = 0; register < ST0; register++) {
            if (register < R8) {
                String stem = stems.get(register);
                NAMES[register] =
                        new String[] {"%" + stem.replace("x", "") + "l", "%" + stem, "%e" + stem, "%r" + stem};
            } else if (register < XMM0) {
                String stem = "%r" + register;
                NAMES[register] = new String[] {stem + "b", stem + "w", stem + "d", stem};
            } else {
                NAMES[register] = new String[] {"%xmm" + (register - XMM0)};
            }
        }
    }

    private X86Registers() {}

    static String name(int register, int size) {
        String[] names = NAMES[register];
        return names[Math.min(Integer.numberOfTrailingZeros(size), names.length - 1)];
    }

    /** The register of that name, with or without its percent sign, or {@link Register#NONE}. */
    static int named(String name) {
        String written = name.startsWith("%") ? name : "%" + name;
        for (int register = 0; register < ST0; register++) {
            if (Arrays.asList(NAMES[register]).contains(written)) {
                return register;
            }
        }
        return Register.NONE;
    }
}
