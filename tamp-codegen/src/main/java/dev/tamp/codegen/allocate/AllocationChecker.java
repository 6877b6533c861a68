package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.Invariant;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Role;
import dev.tamp.codegen.machine.Trait;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Proves an allocation right without trusting anything that the allocator computed.
 *
 * <p>It remembers the instructions as they were, and runs the allocated function symbolically: each register, spill
 * slot and rematerialized constant holds a set of the original registers. At the fixed point, every operand must be
 * found in the location that its instruction now reads.
 */
final class AllocationChecker {
    private final MachineFunction function;
    private final long allocatable;
    private final int[] sizes;
    private final Map<MachineInstruction, MachineInstruction> originals = new HashMap<>();
    private final Map<Invariant, Integer> constants = new HashMap<>();
    private boolean isFinalRound;

    /** Takes the function before allocation. */
    AllocationChecker(MachineFunction function) {
        this.function = function;
        allocatable = function.machine().registers().allocatable();
        sizes = new int[function.registerCount()];
        Arrays.setAll(sizes, register -> Register.isVirtual(register) ? function.sizeOf(register) : 0);
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.instructions()) {
                originals.put(instruction, instruction.duplicate());
            }
        }
    }

    /** Checks the function after allocation, while it still has every instruction that it had before. */
    void check() {
        Holdings start = new Holdings(numberConstants());
        for (int register = 0; register < Register.FIRST_VIRTUAL; register++) {
            start.add(register, register);
        }
        Map<MachineBlock, Holdings> atEntry = new HashMap<>(Map.of(function.entry(), start));
        Set<MachineBlock> stale = new HashSet<>(Set.of(function.entry()));
        while (!stale.isEmpty()) {
            for (MachineBlock block : function.blocks()) {
                if (stale.remove(block)) {
                    Holdings atExit = run(block, Objects.requireNonNull(atEntry.get(block)));
                    for (MachineBlock.Successor successor : block.successors()) {
                        Holdings known = atEntry.putIfAbsent(successor.block(), new Holdings(atExit));
                        if (known == null || known.meet(atExit)) {
                            stale.add(successor.block());
                        }
                    }
                }
            }
        }
        isFinalRound = true;
        for (MachineBlock block : function.blocks()) {
            run(block, atEntry.getOrDefault(block, start));
        }
    }

    /** Gives a location to each constant that the allocator computes again, and returns the count of all. */
    private int numberConstants() {
        int count = Register.FIRST_VIRTUAL + function.slots().size();
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.instructions()) {
                MachineInstruction original = originals.get(instruction);
                if (instruction.isRematerializable() && (original == null || original.is(Form.COPY))) {
                    count += constants.putIfAbsent(Invariant.of(instruction), count) == null ? 1 : 0;
                }
            }
        }
        return count;
    }

    private Holdings run(MachineBlock block, Holdings atEntry) {
        Holdings holdings = new Holdings(atEntry);
        for (MachineInstruction instruction : block.instructions()) {
            MachineInstruction original = originals.get(instruction);
            if (original == null) {
                transfer(instruction, Register.NONE, holdings);
            } else if (original.is(Form.COPY)) {
                holdings.equate(original.register(0), original.register(1));
                transfer(instruction, original.register(0), holdings);
            } else {
                if (isFinalRound) {
                    checkReads(block, original, instruction, holdings);
                }
                write(original, instruction, holdings);
            }
        }
        return holdings;
    }

    /** Runs an instruction that only moves a value. The register that it is {@code copying} to takes what it gets. */
    private void transfer(MachineInstruction instruction, int copying, Holdings holdings) {
        IntPredicate fits = register -> register == copying || sizes[register] <= instruction.size();
        if (instruction.is(Form.COPY)) {
            if (instruction.register(0) != instruction.register(1)) {
                holdings.move(instruction.register(0), instruction.register(1), fits);
            }
        } else if (instruction.isRematerializable()) {
            holdings.move(
                    instruction.register(0),
                    Objects.requireNonNull(constants.get(Invariant.of(instruction))),
                    _ -> true);
        } else if (instruction.has(Trait.LOAD)) {
            holdings.move(instruction.register(0), slotLocation(instruction), fits);
        } else if (instruction.has(Trait.STORE)) {
            holdings.move(slotLocation(instruction), instruction.register(0), fits);
        } else if (!instruction.is(Form.NOTHING)) {
            throw new IllegalStateException(
                    "the allocator added " + instruction.form().template());
        }
    }

    private void checkReads(
            MachineBlock block, MachineInstruction original, MachineInstruction now, Holdings holdings) {
        for (int i = 0; i < original.registerCount(); i++) {
            if (!isTracked(original.register(i))) {
                continue;
            }
            if (original.role(i).reads()) {
                require(holdings.holds(location(original, now, i), original.register(i)), block, original, i);
            }
            for (int other = 0; original.role(i) == Role.DEFINE_EARLY && other < original.registerCount(); other++) {
                require(other == i || location(original, now, other) != location(original, now, i), block, original, i);
            }
        }
        for (int register : Register.members(original.implicitUses() & allocatable)) {
            require(holdings.holds(register, register), block, original, Register.NONE);
        }
    }

    private void write(MachineInstruction original, MachineInstruction now, Holdings holdings) {
        for (int register : Register.members(original.implicitDefinitions())) {
            define(register, register, holdings);
        }
        for (int i = 0; i < original.registerCount(); i++) {
            if (original.role(i).writes() && now.is(Form.NOTHING)) {
                holdings.forget(original.register(i));
            } else if (original.role(i).writes() && isTracked(original.register(i))) {
                define(original.register(i), location(original, now, i), holdings);
            }
        }
        Integer constant = original.isRematerializable() ? constants.get(Invariant.of(original)) : null;
        if (constant != null) {
            holdings.add(constant, original.register(0));
        }
    }

    private static void define(int register, int location, Holdings holdings) {
        holdings.forget(register);
        holdings.clear(location);
        holdings.add(location, register);
    }

    private boolean isTracked(int register) {
        return Register.isVirtual(register) || (allocatable & Register.bit(register)) != 0;
    }

    /** Where the instruction now has what was its operand of that number. */
    private static int location(MachineInstruction original, MachineInstruction now, int operand) {
        for (int inMemory = 0; inMemory <= operand; inMemory++) {
            if (original.form().memoryForm(inMemory) == now.form()) {
                return inMemory == operand ? slotLocation(now) : now.register(operand - 1);
            }
        }
        return now.register(operand);
    }

    private static int slotLocation(MachineInstruction instruction) {
        return Register.FIRST_VIRTUAL
                + Objects.requireNonNull(instruction.slot()).id();
    }

    private static void require(boolean holds, MachineBlock block, MachineInstruction original, int operand) {
        if (!holds) {
            String what = operand == Register.NONE ? "an implicit operand" : "v" + original.register(operand);
            throw new IllegalStateException("the allocation loses " + what + " in block " + block.id() + ", at "
                    + original.form().template());
        }
    }
}
