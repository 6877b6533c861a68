package dev.tamp.opt.analysis;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** An address, as a value plus a constant number of bytes. */
public record Address(Value base, long offset) {
    public static Address of(Value address) {
        Value base = address;
        long offset = 0;
        while (base.is(Opcode.PTRADD) && base.operand(1).isIntegerConstant()) {
            offset += base.operand(1).immediate();
            base = base.operand(0);
        }
        return new Address(base, address.type().wrap(offset));
    }

    /** The value that a chain of {@link Opcode#PTRADD}s starts from. */
    public static Value origin(Value address) {
        Value origin = address;
        while (origin.is(Opcode.PTRADD)) {
            origin = origin.operand(0);
        }
        return origin;
    }

    public Address plus(long bytes) {
        return new Address(base, base.type().wrap(offset + bytes));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Address that && base == that.base && offset == that.offset;
    }

    @Override
    public int hashCode() {
        return base.id() * 1021 + (int) offset;
    }
}
