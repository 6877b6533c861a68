package dev.tamp.opt.analysis;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Datum;
import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Label;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The contents of a variable that never changes. */
public final class ConstantMemory {
    private final Global global;

    private ConstantMemory(Global global) {
        this.global = global;
    }

    /** The contents behind an address, if it is that of a read-only variable whose definition can be relied on. */
    public static @Nullable ConstantMemory at(Value base, IrModule module) {
        return base.detail() instanceof Global global && global.isReadOnly() && module.isFinalDefinition(global)
                ? new ConstantMemory(global)
                : null;
    }

    /** The byte at an offset, or -1 if it is out of bounds or only the linker knows it. */
    public int byteAt(long offset) {
        if (offset < 0 || offset >= global.size()) {
            return -1;
        }
        return switch (datumAt(offset)) {
            case null -> 0;
            case Datum.Bytes bytes -> Byte.toUnsignedInt(bytes.bytes()[(int) (offset - bytes.offset())]);
            case Datum.Address _ -> -1;
        };
    }

    /** What a load of {@code type} gives, if its bytes are known. */
    public @Nullable Constant constantAt(long offset, Type type) {
        long[] halves = new long[2];
        for (int i = 0; i < type.size(); i++) {
            long part = byteAt(offset + i);
            if (part < 0) {
                return null;
            }
            halves[i / Long.BYTES] |= part << (i % Long.BYTES * Byte.SIZE);
        }
        return new Constant(type, halves[0], halves[1]);
    }

    /** The address that a load of {@code type} gives, if it gives one. */
    public @Nullable Address addressAt(long offset, Type type, Function function) {
        return datumAt(offset) instanceof Datum.Address address
                        && address.offset() == offset
                        && address.base() == null
                        && address.size() == type.size()
                        && type == function.target().pointerType()
                        && !(address.target() instanceof Label)
                ? new Address(function.addressOf(address.target()), address.addend())
                : null;
    }

    private @Nullable Datum datumAt(long offset) {
        List<Datum> contents = global.contents();
        int low = 0;
        int high = contents.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            Datum datum = contents.get(middle);
            if (offset < datum.offset()) {
                high = middle;
            } else if (offset >= datum.offset() + datum.size()) {
                low = middle + 1;
            } else {
                return datum;
            }
        }
        return null;
    }
}
