package dev.tamp.codegen.abi;

import dev.tamp.codegen.rewrite.Bits;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Access;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.List;

/** Writes the code that moves an argument or result between its IR form and its pieces, on either side of a call. */
final class Transfers {
    private final Builder builder;
    private final CallingConvention convention;

    Transfers(Builder builder, CallingConvention convention) {
        this.builder = builder;
        this.convention = convention;
    }

    /** A scalar, extended if it is a narrow integer. Past 32 bits every convention that extends does so by sign. */
    Value promote(Value value, AbiType type) {
        if (!(type instanceof AbiType.Scalar scalar) || !scalar.type().isInteger()) {
            return value;
        }
        Type promoted = convention.promoted(scalar.type());
        boolean isSigned = scalar.extension() == AbiType.Extension.SIGN || scalar.type() == Type.I32;
        return builder.resize(value, promoted, isSigned);
    }

    /** Marks a scalar that was cut from an extended register, so that it is not extended again, and returns it. */
    Value noteExtension(Value received, AbiType type) {
        if (!convention.promisesExtension() || !received.is(Opcode.TRUNC) || !(type instanceof AbiType.Scalar scalar)) {
            return received;
        }
        return switch (scalar.type().size() < Type.I32.size() ? scalar.extension() : AbiType.Extension.NONE) {
            case NONE -> received;
            case SIGN -> received.with(Flag.NO_SIGNED_WRAP);
            case ZERO -> received.with(Flag.NO_UNSIGNED_WRAP);
        };
    }

    /** Adds to {@code registers} what each piece of the location carries. */
    void toRegisters(Value value, AbiType type, Location location, List<Value> registers) {
        for (Piece piece : location.pieces()) {
            registers.add(
                    type instanceof AbiType.Aggregate aggregate
                            ? load(value, aggregate.alignment(), piece)
                            : Bits.extract(builder, value, piece.offset(), piece.type()));
        }
    }

    private Value load(Value base, int alignment, Piece piece) {
        Value address = builder.offset(base, piece.offset());
        Access access = Access.aligned(alignment).atOffset(piece.offset());
        return piece.size() == piece.type().size()
                ? builder.load(piece.type(), address, access)
                : Bits.loadInParts(builder, piece.type(), address, access, piece.size(), piece.size());
    }

    /** Stores pieces into an object of {@code size} bytes, and nothing past its end. */
    void store(Value base, long size, int alignment, List<Piece> pieces, List<Value> registers) {
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            Value address = builder.offset(base, piece.offset());
            Access access = Access.aligned(alignment).atOffset(piece.offset());
            long room = (i + 1 < pieces.size() ? pieces.get(i + 1).offset() : size) - piece.offset();
            if (piece.type().size() <= room) {
                builder.store(address, registers.get(i), access);
            } else {
                Bits.storeInParts(builder, registers.get(i), address, access, piece.size(), piece.size());
            }
        }
    }

    /** Writes the value's bytes from {@code from} on to {@code address}. */
    void toMemory(Value value, AbiType type, int from, Value address, int alignment) {
        if (type instanceof AbiType.Aggregate aggregate) {
            Access access = Access.aligned(Math.min(alignment, aggregate.alignment()));
            builder.copy(address, builder.offset(value, from), aggregate.size() - from, access.atOffset(from));
        } else {
            Type rest =
                    from == 0 ? value.type() : Type.integerOfSize(value.type().size() - from);
            builder.store(address, Bits.extract(builder, value, from, rest), Access.aligned(alignment));
        }
    }

    /** The alignment that a value of the type has in memory. */
    int alignmentOf(AbiType type) {
        return type instanceof AbiType.Scalar scalar
                ? builder.function().target().alignmentOf(scalar.type())
                : Assignment.alignmentOf(type);
    }

    /** A slot for the type that whole words can be written to. */
    Value newTemporary(AbiType type) {
        int wordSize = builder.pointerType().size();
        return builder.newSlot(
                "", Bits.alignUp(Assignment.sizeOf(type), wordSize), Math.max(alignmentOf(type), wordSize));
    }

    /** The alignment of the location's part on the stack. */
    int stackAlignment(Location location, Placement placement) {
        int base = Math.max(
                placement.usage().stackAlignment(),
                builder.function().target().triple().stackAlignment());
        return (int) Long.lowestOneBit(location.stackOffset() | base);
    }

    static void addTypes(List<Piece> pieces, List<AbiType> types) {
        for (Piece piece : pieces) {
            types.add(piece.abiType());
        }
    }
}
