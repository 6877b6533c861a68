package dev.tamp.codegen.select;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Invariant;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.ir.Block;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Type;
import dev.tamp.opt.analysis.BlockFrequency;
import dev.tamp.opt.analysis.Loop;
import dev.tamp.opt.analysis.Loops;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Places the instructions that give constants and fixed addresses. Each stands once in a stretch of a block without
 * calls, or once before a loop. Sharing is safe to overdo, since the allocator can repeat them instead of spilling.
 */
final class Invariants {
    private final MachineFunction function;
    private final Loops loops;
    private final DominatorTree dominators;
    private final BlockFrequency frequency;
    private final Map<Invariant, MachineInstruction> nearby = new HashMap<>();
    private final Map<Block, Map<Invariant, MachineInstruction>> hoisted = new HashMap<>();
    private final Set<MachineInstruction> inCurrentSequence = new HashSet<>();

    Invariants(MachineFunction function, Loops loops, DominatorTree dominators, BlockFrequency frequency) {
        this.function = function;
        this.loops = loops;
        this.dominators = dominators;
        this.frequency = frequency;
    }

    /** The register of the value, computed before the loops around {@code block}; none if that would not pay. */
    int hoist(MachineInstruction definition, Type type, Block block) {
        Block best = block;
        for (Loop loop = loops.loopOf(block); loop != null; loop = loop.parent()) {
            Block before = Objects.requireNonNull(dominators.immediateDominator(loop.header()));
            if (2 * frequency.of(before) < frequency.of(best)) {
                best = before;
            }
        }
        if (best == block) {
            return Register.NONE;
        }
        return hoisted.computeIfAbsent(best, _ -> new LinkedHashMap<>())
                .computeIfAbsent(Invariant.of(definition), _ -> defineIn(newRegister(type), definition))
                .register(0);
    }

    /** What was hoisted to the end of a block, once all that it dominates has been selected. */
    Collection<MachineInstruction> hoistedTo(Block block) {
        return hoisted.getOrDefault(block, Map.of()).values();
    }

    /** The register of the value in {@code sequence}. Selection runs backwards, so a later definition moves up here. */
    int place(MachineInstruction definition, Type type, List<MachineInstruction> sequence) {
        Invariant key = Invariant.of(definition);
        MachineInstruction later = nearby.get(key);
        if (later != null && inCurrentSequence.contains(later)) {
            return later.register(0);
        }
        sequence.add(defineIn(later == null ? newRegister(type) : later.register(0), definition));
        if (later != null) {
            later.erase();
        }
        nearby.put(key, definition);
        inCurrentSequence.add(definition);
        return definition.register(0);
    }

    private int newRegister(Type type) {
        return function.newRegister(Bank.of(type), type.size());
    }

    private static MachineInstruction defineIn(int register, MachineInstruction definition) {
        definition.setRegister(0, register);
        return definition;
    }

    void startSequence() {
        inCurrentSequence.clear();
    }

    /** Stops sharing with what has been selected so far. */
    void startStretch() {
        nearby.clear();
    }
}
