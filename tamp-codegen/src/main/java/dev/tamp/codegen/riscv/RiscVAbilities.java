package dev.tamp.codegen.riscv;

import dev.tamp.codegen.legalize.Abilities;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Target;
import dev.tamp.ir.Type;

/** What a RISC-V with the target's extensions does in an instruction or a short fixed sequence. */
public final class RiscVAbilities implements Abilities {
    private final Type word;
    private final boolean multiplies;
    private final boolean hasAtomics;
    private final boolean hasFloats;

    public RiscVAbilities(Target target) {
        this.word = target.pointerType();
        this.multiplies = target.has(Target.Feature.RISCV_MULTIPLY);
        this.hasAtomics = target.has(Target.Feature.RISCV_ATOMIC);
        this.hasFloats = target.has(Target.Feature.RISCV_FLOAT);
    }

    @Override
    public boolean holds(Type type) {
        return (type == Type.F32 || type == Type.F64) ? hasFloats : type.size() <= word.size();
    }

    @Override
    public boolean has(Opcode opcode, Type type) {
        return switch (opcode) {
            case MUL, SDIV, UDIV, SREM, UREM -> multiplies;
            case SMULH, UMULH -> multiplies && type == word;
            case ATOMIC_EXCHANGE, ATOMIC_ADD, ATOMIC_AND, ATOMIC_OR, ATOMIC_XOR, COMPARE_EXCHANGE ->
                hasAtomics && type.size() >= Type.I32.size();
            case SELECT, FNE, FUNORDERED -> false;
            default -> type.isFloat();
        };
    }

    @Override
    public boolean converts(Opcode opcode, Type from, Type to) {
        return true;
    }

    @Override
    public boolean accessesUnaligned(Type type) {
        return false;
    }

    @Override
    public Type copyType() {
        return word;
    }
}
