package dev.tamp.codegen.abi;

import dev.tamp.codegen.rewrite.Bits;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** The registers and stack that a convention has handed out so far while it places one signature. */
public final class Assignment {
    private final int wordSize;
    private int integerRegisters;
    private int floatRegisters;
    private long stackBytes;
    private int stackAlignment;

    public Assignment(int wordSize) {
        this.wordSize = wordSize;
        this.stackAlignment = wordSize;
    }

    public static long sizeOf(AbiType type) {
        return type instanceof AbiType.Aggregate aggregate
                ? aggregate.size()
                : ((AbiType.Scalar) type).type().size();
    }

    /** The natural alignment, which conventions cap as they see fit. */
    public static int alignmentOf(AbiType type) {
        return type instanceof AbiType.Aggregate aggregate ? aggregate.alignment() : (int) sizeOf(type);
    }

    /** The alignment that ARM's two conventions go by. */
    public static int memberAlignmentOf(AbiType type) {
        return type instanceof AbiType.Aggregate aggregate ? aggregate.memberAlignment() : alignmentOf(type);
    }

    /** The scalars in a type; a scalar is its own only field. */
    public static List<AbiType.Field> fieldsOf(AbiType type) {
        return type instanceof AbiType.Aggregate aggregate
                ? aggregate.fields()
                : List.of(new AbiType.Field(0, ((AbiType.Scalar) type).type()));
    }

    public static boolean hasShape(AbiType type, AbiType.Shape shape) {
        return type instanceof AbiType.Aggregate aggregate && aggregate.shape() == shape;
    }

    public int integerRegisters() {
        return integerRegisters;
    }

    public int floatRegisters() {
        return floatRegisters;
    }

    public long stackBytes() {
        return stackBytes;
    }

    /** Takes an integer register, and returns how many were taken before it. */
    public int nextInteger() {
        return integerRegisters++;
    }

    public int nextFloat() {
        return floatRegisters++;
    }

    /** Leaves integer registers unused until {@code count} are gone. */
    public void skipIntegersTo(int count) {
        integerRegisters = count;
    }

    /** Leaves an integer register unused if the next one has an odd number. */
    public void alignToPair() {
        integerRegisters += integerRegisters & 1;
    }

    public void skipFloatsTo(int count) {
        floatRegisters = count;
    }

    /** Takes whole words of the stack. */
    public Location onStack(long size, int alignment) {
        long offset = Bits.alignUp(stackBytes, alignment);
        stackBytes = offset + Bits.alignUp(size, wordSize);
        stackAlignment = Math.max(stackAlignment, alignment);
        return Location.onStack(offset);
    }

    /**
     * Places a value word by word in what is left of {@code count} integer registers numbered from {@code first}, and
     * the rest of it on the stack. No piece has a type narrower than {@code narrowest}.
     */
    public Location inWords(long size, int alignment, int first, int count, Type narrowest) {
        List<Piece> pieces = new ArrayList<>(2);
        int offset = 0;
        for (; offset < size && integerRegisters < count; offset += wordSize) {
            int bytes = (int) Math.min(wordSize, size - offset);
            Type type = bytes <= narrowest.size() ? narrowest : Type.integerOfSize(wordSize);
            pieces.add(new Piece(offset, bytes, type, first + nextInteger()));
        }
        if (offset >= size) {
            return Location.inRegisters(pieces);
        }
        return new Location(pieces, onStack(size - offset, alignment).stackOffset(), false);
    }

    public Placement.Usage usage() {
        return new Placement.Usage(integerRegisters, floatRegisters, stackBytes, stackAlignment);
    }
}
