package dev.tamp.ir;

import java.util.EnumSet;
import java.util.Set;

/** A platform and the optional parts of its instruction set that code may use. */
public record Target(Triple triple, Set<Feature> features) {
    /** An optional part of an instruction set. */
    public enum Feature {
        RISCV_MULTIPLY,
        RISCV_ATOMIC,
        RISCV_COMPRESSED,
        /** The F and D extensions together, with floating-point arguments in their registers. */
        RISCV_FLOAT
    }

    public Target {
        features = Set.copyOf(features);
    }

    /** The platform with its usual instruction set: RV64GC, RV32IMAC, and the baseline elsewhere. */
    public static Target of(Triple triple) {
        Set<Feature> features = switch (triple) {
            case RISCV64 -> EnumSet.range(Feature.RISCV_MULTIPLY, Feature.RISCV_FLOAT);
            case RISCV32 -> EnumSet.range(Feature.RISCV_MULTIPLY, Feature.RISCV_COMPRESSED);
            case X86_64, AARCH64, ARMV7 -> Set.of();
        };
        return new Target(triple, features);
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public Type pointerType() {
        return triple.pointerType();
    }

    public int pointerSize() {
        return pointerType().size();
    }

    /** The alignment that the platform's C ABI gives a scalar. */
    public int alignmentOf(Type type) {
        return Math.min(type.size(), triple.stackAlignment());
    }
}
