package dev.tamp.codegen.abi;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Type;

/**
 * Bytes of a value that travel in one register.
 *
 * @param size at most that of {@code type}, and less only if that is an integer
 * @param register the target's number for it
 */
public record Piece(int offset, int size, Type type, int register) {
    /** A piece that fills its type. */
    public static Piece of(int offset, Type type, int register) {
        return new Piece(offset, type.size(), type, register);
    }

    int end() {
        return offset + size;
    }

    AbiType.InRegister abiType() {
        return new AbiType.InRegister(type, register);
    }
}
