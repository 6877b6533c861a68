package dev.tamp.codegen.aarch64;

import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.RegisterFile;
import dev.tamp.ir.Value;
import java.util.Arrays;

/** The registers of AArch64: x0 to x30, the stack pointer, then v0 to v31. */
final class AArch64Registers {
    static final int X0 = 0;
    static final int X1 = 1;
    static final int X9 = 9;
    /** Never allocated: it reaches far into the frame. */
    static final int X16 = 16;
    /** Never allocated: a form of several instructions may use it within itself. */
    static final int X17 = 17;

    static final int FP = 29;
    static final int LR = 30;
    static final int SP = 31;
    static final int V0 = 32;
    /** An operand that is no register reads as zero. Where an encoding means the stack pointer, it must not stand. */
    static final int ZR = Register.NONE;

    static final int WORD = Long.BYTES;

    /** Of v8 to v15 a call keeps only the lower halves. */
    static final long PARTLY_SAVED = Register.setOf(Register.sequence(V0 + 8, V0 + 15));

    /** The link register counts as callee-saved, so that a function which writes it, by a call or not, saves it. */
    static final RegisterFile FILE = new RegisterFile(
            RegisterFile.order(Register.sequence(X0, 15), Register.sequence(18, FP)),
            RegisterFile.order(
                    Register.sequence(V0, V0 + 7), Register.sequence(V0 + 16, V0 + 31), Register.members(PARTLY_SAVED)),
            -1L << V0,
            Register.setOf(Register.sequence(19, LR)) | PARTLY_SAVED,
            SP,
            FP);

    /** By register, its names at 1, 2, 4, 8 and 16 bytes. */
    private static final String[][] NAMES = new String[Register.FIRST_VIRTUAL][];

    static {
        for (int register = 0; register < NAMES.length; register++) {
            String prefixes = register < V0 ? "wwwxx" : "bhsdq";
            NAMES[register] = new String[prefixes.length()];
            for (int i = 0; i < prefixes.length(); i++) {
                NAMES[register][i] =
                        register == SP ? "sp" : prefixes.substring(i, i + 1).concat(Integer.toString(register % V0));
            }
        }
    }

    private AArch64Registers() {}

    /** The size that a value is computed at: narrow ones take whole 32-bit registers. */
    static int width(Value value) {
        return Math.max(value.type().size(), Integer.BYTES);
    }

    static String name(int register, int size) {
        if (register == ZR) {
            return size == WORD ? "xzr" : "wzr";
        }
        return NAMES[register][Integer.numberOfTrailingZeros(size)];
    }

    /** The register of that name, or {@link Register#NONE}. */
    static int named(String name) {
        String written = switch (name) {
            case "fp" -> "x29";
            case "lr" -> "x30";
            default -> name.replaceFirst("^r", "x").replaceFirst("^v", "q");
        };
        for (int register = 0; register < NAMES.length; register++) {
            if (Arrays.asList(NAMES[register]).contains(written)) {
                return register;
            }
        }
        return Register.NONE;
    }
}
