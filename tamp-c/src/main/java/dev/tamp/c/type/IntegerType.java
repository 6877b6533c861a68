package dev.tamp.c.type;

import java.math.BigInteger;

/** One of the basic integer types. */
public record IntegerType(String name, Rank rank, long size, boolean isSigned) implements CType {
    /** The integer conversion ranks, lowest first. */
    public enum Rank {
        BOOL,
        CHAR,
        SHORT,
        INT,
        LONG,
        LONG_LONG,
        INT128
    }

    @Override
    public int alignment() {
        return (int) size;
    }

    @Override
    public boolean isBool() {
        return rank == Rank.BOOL;
    }

    /** The number of bits that take part in a value, the sign included. */
    public int width() {
        return isBool() ? 1 : (int) size * Byte.SIZE;
    }

    public boolean canHold(BigInteger value) {
        return isSigned ? value.bitLength() < width() : value.signum() >= 0 && value.bitLength() <= width();
    }

    public boolean ranksBelow(IntegerType other) {
        return rank.compareTo(other.rank) < 0;
    }
}
