package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.machine.Bank;

/** The constants and offsets that Thumb-2 and VFP instructions can hold. */
final class Immediates {
    static final int LARGEST_BYTE = 0xff;

    /** What an addition that leaves the flags, and the offset of a core load or store, can hold. */
    static final int LARGEST_OFFSET = 0xfff;

    private static final int LARGEST_WORD_OFFSET = 1020;

    private Immediates() {}

    /** Whether it is a byte, shifted to anywhere or repeated in every byte or every other. */
    static boolean isModified(int value) {
        return value >>> Integer.numberOfTrailingZeros(value) >>> Byte.SIZE == 0
                || value == (value & 0xff) * 0x0101_0101
                || value == (value & 0xff) * 0x0001_0001
                || value == (value & 0xff00) * 0x0001_0001;
    }

    /** Whether one addition or subtraction, leaving the flags, can hold it. */
    static boolean isAddend(int value) {
        return (value >= 0 && value <= LARGEST_OFFSET) || isModified(value);
    }

    /** Whether a load or store of one core register can hold it. */
    static boolean isOffset(long offset) {
        return offset >= -LARGEST_BYTE && offset <= LARGEST_OFFSET;
    }

    /** Whether a load or store of a float or of two core registers can hold it. */
    static boolean isWordOffset(long offset) {
        return offset % WORD == 0 && Math.abs(offset) <= LARGEST_WORD_OFFSET;
    }

    /** The part of an offset that a load or store of that bank can hold: all of it, or else some low bits. */
    static long nearPart(long offset, Bank bank) {
        if (bank == Bank.FLOAT) {
            return isWordOffset(offset) ? offset : offset & LARGEST_WORD_OFFSET;
        }
        return isOffset(offset) ? offset : offset & LARGEST_OFFSET;
    }

    /** Whether a VFP move can hold it: five significant bits, from an eighth up to 31. */
    static boolean isFloat(double value) {
        int exponent = Math.getExponent(value);
        return exponent >= -3 && exponent <= 4 && Math.scalb(value, 4 - exponent) % 1 == 0;
    }
}
