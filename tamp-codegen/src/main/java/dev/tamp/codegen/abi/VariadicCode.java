package dev.tamp.codegen.abi;

import dev.tamp.codegen.rewrite.Bits;
import dev.tamp.codegen.rewrite.Rewrites;
import dev.tamp.ir.Access;
import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Value;
import java.util.List;
import java.util.function.Supplier;

/** The code that the targets' {@link VariadicArguments} have in common. */
public final class VariadicCode {
    private static final double IN_REGISTERS_PROBABILITY = 0.8;

    private VariadicCode() {}

    /** Steps the pointer that is stored at {@code cursor} over an argument in memory, and returns its address. */
    public static Value takeFromMemory(Builder builder, Value cursor, long size, int alignment) {
        int wordSize = builder.pointerType().size();
        Value address = builder.load(builder.pointerType(), cursor);
        if (alignment > wordSize) {
            address = Bits.alignUp(builder, address, alignment);
        }
        builder.store(cursor, builder.offset(address, Bits.alignUp(size, wordSize)));
        return address;
    }

    /** Branches to the code of one supplier or the other, and returns the address that it computed. */
    public static Value choose(Builder builder, Value fits, Supplier<Value> inRegisters, Supplier<Value> onStack) {
        Block registerBlock = builder.newBlock();
        Block stackBlock = builder.newBlock();
        Block join = builder.newBlock();
        Rewrites.setProbability(builder.branch(fits, registerBlock, stackBlock), IN_REGISTERS_PROBABILITY);
        builder.atEnd(registerBlock).jump(join, inRegisters.get());
        builder.atEnd(stackBlock).jump(join, onStack.get());
        builder.atEnd(join);
        return join.addParameter(builder.pointerType());
    }

    /** The address of an argument of {@code size} bytes, each of whose pieces was saved at one of {@code sources}. */
    public static Value gather(Builder builder, long size, List<Piece> pieces, List<Value> sources) {
        if (pieces.size() == 1 && pieces.getFirst().size() == size) {
            return sources.getFirst();
        }
        int wordSize = builder.pointerType().size();
        Access access = Access.aligned(wordSize);
        Value copy = builder.newSlot("", Bits.alignUp(size, wordSize), wordSize);
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            Value saved = builder.load(piece.type(), sources.get(i), access);
            builder.store(builder.offset(copy, piece.offset()), saved, access.atOffset(piece.offset()));
        }
        return copy;
    }
}
