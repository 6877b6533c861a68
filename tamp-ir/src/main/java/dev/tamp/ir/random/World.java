package dev.tamp.ir.random;

import dev.tamp.ir.AliasTag;
import dev.tamp.ir.Datum;
import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import dev.tamp.ir.random.RandomProgram.Feature;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What the functions of one random program share. */
final class World {
    /**
     * A finished function.
     *
     * @param call the signature of every call to it, with the variadic arguments that it reads
     * @param regionCount how many of its first parameters are addresses of regions
     * @param cost a bound on the statements that one call runs
     */
    record Callee(Function function, Signature call, int regionCount, long cost) {}

    /** A region that is only accessed as one type, under one tag or an ancestor of it. */
    record TypedArray(Global global, Type type, AliasTag tag) {}

    /** The size of a region: memory, all of it initialized, that may be accessed as any type. */
    static final int REGION_SIZE = 64;

    static final int REGION_ALIGNMENT = 16;

    final IrModule module;
    final Dice dice;
    final List<Type> integerTypes = new ArrayList<>(List.of(Type.I8, Type.I16, Type.I32, Type.I32, Type.I64, Type.I64));
    final List<Type> floatTypes = new ArrayList<>();
    final List<Global> regions = new ArrayList<>();
    final List<TypedArray> arrays = new ArrayList<>();
    final List<Callee> callees = new ArrayList<>();
    final Global constants;
    final Global checksum;

    /** Holds the address of a region. */
    final Global cursor;

    private final Set<Feature> features = EnumSet.noneOf(Feature.class);

    World(IrModule module, Dice dice, Set<Feature> allowed) {
        this.module = module;
        this.dice = dice;
        Target target = module.target();
        // Programs that lack a feature use the others more densely.
        for (Feature feature : Feature.values()) {
            if (!dice.oneIn(3) && allowed.contains(feature)) {
                features.add(feature);
            }
        }
        if (target.triple().architecture() == Triple.Architecture.RISCV && !target.has(Target.Feature.RISCV_ATOMIC)) {
            features.remove(Feature.ATOMICS);
        }
        if (has(Feature.WIDE_INTEGERS) && target.pointerType() == Type.I64) {
            integerTypes.add(Type.I128);
        }
        if (has(Feature.FLOATS)) {
            floatTypes.addAll(List.of(Type.F32, Type.F64, Type.F32, Type.F64));
            if (has(Feature.WIDE_FLOATS) && target.triple().longDoubleType() != Type.F64) {
                floatTypes.addAll(List.of(target.triple().longDoubleType(), Type.F128));
            }
        }
        for (int count = dice.between(1, 3); count > 0; count--) {
            regions.add(randomBytes("region"));
        }
        AliasTag parent = AliasTag.ANY.newChild("array");
        for (Type type : List.of(Type.I16, Type.I32)) {
            arrays.add(new TypedArray(randomBytes("array"), type, parent.newChild(type.toString())));
        }
        constants = randomBytes("constants");
        constants.setReadOnly(true);
        checksum = global("checksum", Type.I32.size(), List.of());
        cursor = holding(regions.getFirst());
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    Type integerType() {
        return dice.pick(integerTypes);
    }

    /** An integer or float type. */
    Type type() {
        return !floatTypes.isEmpty() && dice.oneIn(3) ? dice.pick(floatTypes) : integerType();
    }

    Symbol.Linkage linkage() {
        return dice.oneIn(3) ? Symbol.Linkage.EXTERNAL : Symbol.Linkage.INTERNAL;
    }

    /** A name that is also a C identifier. */
    String newName(String stem) {
        return stem + module.symbols().size();
    }

    /** A new variable that starts with the address of a symbol. */
    Global holding(Symbol symbol) {
        int size = module.target().pointerSize();
        return global("pointer", size, List.of(new Datum.Address(0, size, symbol, 0, null)));
    }

    private Global randomBytes(String stem) {
        return global(stem, REGION_SIZE, List.of(new Datum.Bytes(0, dice.bytes(dice.between(40, REGION_SIZE)))));
    }

    private Global global(String stem, int size, List<Datum> contents) {
        Global global = module.add(new Global(newName(stem), linkage()));
        global.define(size, contents);
        global.setAlignment(Math.min(size, REGION_ALIGNMENT));
        return global;
    }
}
