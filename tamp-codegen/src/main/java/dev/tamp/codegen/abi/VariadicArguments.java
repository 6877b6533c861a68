package dev.tamp.codegen.abi;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Value;
import java.util.List;

/** A target's {@code va_list}. */
public interface VariadicArguments {
    /** Memory at {@code address} that a function fills on entry, with each register at its piece's offset. */
    record SaveArea(Value address, List<Piece> registers) {}

    /** The area for the registers that the named parameters leave free. */
    SaveArea saveArea(Builder builder, Placement.Usage named);

    /** Writes the code of {@code va_start}. */
    void start(Builder builder, Value list, Placement.Usage named, Value saveArea);

    /**
     * Writes code that steps over the next argument, and returns the address of its bytes. The builder is at the end of
     * a block, and may be left at the end of another.
     */
    Value next(Builder builder, Value list, AbiType type);
}
