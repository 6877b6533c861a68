package dev.tamp.codegen.aarch64;

import dev.tamp.codegen.legalize.Abilities;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;

/** What ARMv8.0-A does in an instruction or a short fixed sequence. */
public final class AArch64Abilities implements Abilities {
    @Override
    public boolean holds(Type type) {
        return type != Type.I128 && type != Type.F80;
    }

    @Override
    public boolean has(Opcode opcode, Type type) {
        if (type == Type.F128 || type == Type.V128) {
            return false;
        }
        return switch (opcode) {
            case MUL, SDIV, UDIV, ROTR, CLZ, CTZ, POPCOUNT, BSWAP, SELECT -> true;
            case SADD_OVERFLOWS, UADD_OVERFLOWS, SSUB_OVERFLOWS, USUB_OVERFLOWS -> true;
            case COMPARE_EXCHANGE, ATOMIC_EXCHANGE, ATOMIC_ADD, ATOMIC_SUB, ATOMIC_AND, ATOMIC_OR, ATOMIC_XOR -> true;
            case SMULH, UMULH -> type == Type.I64;
            default -> type.isFloat();
        };
    }

    @Override
    public boolean converts(Opcode opcode, Type from, Type to) {
        return from != Type.F128 && to != Type.F128;
    }

    @Override
    public boolean accessesUnaligned(Type type) {
        return true;
    }

    @Override
    public Type copyType() {
        return Type.V128;
    }
}
