package dev.tamp.opt.analysis;

import dev.tamp.ir.AliasTag;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Bytes of memory.
 *
 * @param size how many, or {@link #UNKNOWN_SIZE}
 */
public record Location(Address address, long size, AliasTag tag) {
    public static final long UNKNOWN_SIZE = Integer.MAX_VALUE;

    /** The bytes that a load reads or a store writes. */
    public static Location of(Value access) {
        Type type = access.is(Opcode.STORE) ? access.operand(1).type() : access.type();
        return new Location(
                Address.of(access.operand(0)), type.size(), access.access().tag());
    }

    /** The bytes at one of the addresses of a copy or fill. */
    public static Location ofBulk(Value bulk, int operand) {
        Value count = bulk.operand(2);
        boolean isKnown = count.isIntegerConstant() && count.immediate() >= 0;
        return new Location(
                Address.of(bulk.operand(operand)),
                isKnown ? Math.min(count.immediate(), UNKNOWN_SIZE) : UNKNOWN_SIZE,
                bulk.access().tag());
    }

    /** The bytes that a store, copy or fill writes; null for any other instruction. */
    public static @Nullable Location writtenBy(Value instruction) {
        return switch (instruction.opcode()) {
            case STORE -> of(instruction);
            case MEMCOPY, MEMMOVE, MEMSET -> ofBulk(instruction, 0);
            default -> null;
        };
    }

    /** The same bytes, whatever is kept in them. A write under another tag may reuse them, so writes need this. */
    public Location untagged() {
        return new Location(address, size, AliasTag.ANY);
    }

    public Value base() {
        return address.base();
    }

    /** How far into {@code outer}, which has the same base, these bytes start. */
    public long offsetIn(Location outer) {
        return base().type().wrap(address.offset() - outer.address.offset());
    }

    /** Whether all of {@code inner} surely lies within these bytes. */
    public boolean covers(Location inner) {
        long offset = inner.offsetIn(this);
        return base() == inner.base() && size != UNKNOWN_SIZE && offset >= 0 && offset <= size - inner.size;
    }

    public boolean overlapsAtSameBase(Location other) {
        long offset = other.offsetIn(this);
        return offset >= 0 ? offset < size || size == UNKNOWN_SIZE : offset > -other.size || other.size == UNKNOWN_SIZE;
    }
}
