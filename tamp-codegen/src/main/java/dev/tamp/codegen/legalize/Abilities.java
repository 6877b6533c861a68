package dev.tamp.codegen.legalize;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;

/**
 * What a target's instruction selector handles beyond the minimum; the legalizer rewrites the rest.
 *
 * <p>The minimum, on I32 and on integers as wide as an address: add, sub, ptradd, and, or, xor, shifts, comparisons,
 * extensions, truncation, loads and stores. On I8 and I16, whose upper bits in a register are arbitrary: the same
 * without comparisons and right shifts, and shl only by a constant. On truth values: and, or, xor and zext. On each
 * float type that it {@linkplain #holds holds}: loads, stores and constants, and bitcasts between F32 and I32 and, if
 * it holds I64, between F64 and I64.
 */
public interface Abilities {
    /** Whether a register holds the type. Other integers are split, and other floats and vectors become integers. */
    boolean holds(Type type);

    /**
     * Whether an operation outside the minimum is selected as it is. The type, which a register holds, is that of the
     * operands; for a select or an atomic operation, that of the result. It is narrower than I32 only for those two
     * and for comparisons.
     */
    boolean has(Opcode opcode, Type type);

    /** Whether a conversion to or from a float is selected as it is. Registers hold both types; neither is narrow. */
    boolean converts(Opcode opcode, Type from, Type to);

    /** Whether a load or store of the type works, and works well, at any address. */
    boolean accessesUnaligned(Type type);

    /** The widest type that memory is best copied in. */
    Type copyType();

    /** The routine that stands in on this target for the one of libgcc's or libc's with that name. */
    default Routine routine(String name) {
        return Routine.ordinary(name);
    }
}
