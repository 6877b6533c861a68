package dev.tamp.codegen.abi;

import java.util.List;

/**
 * Where one argument or result travels.
 *
 * @param pieces the parts in registers, by ascending offset
 * @param stackOffset where the bytes after the last piece lie among the stack arguments, or {@link #NOT_ON_STACK}
 * @param isByReference whether it is the address of a copy that travels so, and not the value
 */
public record Location(List<Piece> pieces, long stackOffset, boolean isByReference) {
    public static final long NOT_ON_STACK = -1;

    /** The location of an empty struct, or of no result. */
    public static final Location NOWHERE = inRegisters(List.of());

    public static Location inRegisters(List<Piece> pieces) {
        return new Location(pieces, NOT_ON_STACK, false);
    }

    public static Location inRegister(Piece piece) {
        return inRegisters(List.of(piece));
    }

    public static Location onStack(long offset) {
        return new Location(List.of(), offset, false);
    }

    /** The location of a value whose address travels here. */
    public Location asReference() {
        return new Location(pieces, stackOffset, true);
    }

    boolean usesStack() {
        return stackOffset != NOT_ON_STACK;
    }

    /** The offset in the value of the first byte that no register carries. */
    int registerBytes() {
        return pieces.isEmpty() ? 0 : pieces.getLast().end();
    }
}
