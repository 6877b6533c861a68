package dev.tamp.ir.debug;

import dev.tamp.ir.Slot;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type of the source language. Sizes are in bytes, and an empty name is no name. */
public sealed interface DebugType {
    /** The type of no value, and what an untyped pointer points to. */
    DebugType VOID = new Nothing();

    /** See {@link #VOID}. */
    record Nothing() implements DebugType {}

    /** How the bits of a {@link Basic} type are read. */
    enum Encoding {
        BOOLEAN,
        SIGNED,
        UNSIGNED,
        SIGNED_CHARACTER,
        UNSIGNED_CHARACTER,
        FLOAT,
        COMPLEX_FLOAT
    }

    record Basic(String name, Encoding encoding, long size) implements DebugType {}

    record Pointer(DebugType target) implements DebugType {}

    /** What can be said of a type without changing its layout. */
    enum Qualifier {
        CONST,
        VOLATILE,
        RESTRICT,
        ATOMIC
    }

    record Qualified(Qualifier qualifier, DebugType type) implements DebugType {}

    /** Another name for a type. */
    record Named(String name, DebugType type) implements DebugType {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Named named && name.equals(named.name) && type.equals(named.type);
        }

        /** Leaves the type out, so that hashing does not walk down chains of names. */
        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    /** How many elements an array has. */
    sealed interface Length {}

    record Fixed(long count) implements Length {}

    record Unknown() implements Length {}

    /** A count that the program keeps in a slot, as an integer as wide as a pointer. */
    record Stored(Slot slot) implements Length {}

    record Array(DebugType element, Length length) implements DebugType {}

    record Vector(DebugType element, int lanes) implements DebugType {}

    record Enumerator(String name, BigInteger value) {}

    record Enumeration(String name, Basic underlying, List<Enumerator> enumerators) implements DebugType {}

    /** The type of a function. Without a prototype, callers promote their arguments. */
    record Routine(DebugType result, List<DebugType> parameters, boolean isVariadic, boolean hasPrototype)
            implements DebugType {}

    /**
     * A part of a {@link Composite}.
     *
     * @param bitWidth zero unless it is a bit-field
     */
    record Member(String name, DebugType type, long bitOffset, int bitWidth) {}

    /** A structure or union. It is compared by identity and gets its members later, so they can refer to it. */
    final class Composite implements DebugType {
        /** The size of a type that is only declared. */
        public static final long INCOMPLETE = -1;

        private final String name;
        private final boolean union;
        private final long size;
        private final List<Member> members = new ArrayList<>();

        public Composite(String name, boolean union, long size) {
            this.name = name;
            this.union = union;
            this.size = size;
        }

        public String name() {
            return name;
        }

        public boolean isUnion() {
            return union;
        }

        public long size() {
            return size;
        }

        /** The list to add them to. */
        public List<Member> members() {
            return members;
        }
    }
}
