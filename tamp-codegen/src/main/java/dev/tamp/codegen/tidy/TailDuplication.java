package dev.tamp.codegen.tidy;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.Reachability;
import dev.tamp.codegen.machine.Trait;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import java.util.BitSet;
import java.util.List;

/**
 * Copies a short block that returns or jumps indirectly into the blocks that jump to it. That saves the jump and, in
 * an interpreter, gives each handler its own indirect jump for the processor to predict. It comes after allocation,
 * which sees one dispatch and so gives all handlers the same registers.
 */
public final class TailDuplication {
    public static final Pass<MachineFunction> PASS = Pass.optimization(
                    "duplicate-tails", "Copies short returns and dispatches into the blocks that jump to them")
            .obligation("A copy has the same instructions and successors as its original.")
            .applies(Applicability.FOR_SPEED)
            .follows("allocate", "the copies must agree on registers")
            .runs((function, _) -> run(function));

    private static final int LONGEST_DISPATCH = 16;
    private static final int LONGEST_RETURN = 4;

    /** The share of calls that must take a jump to a return for a copy, and its epilogue, to pay. */
    private static final float FREQUENT_RETURN = 0.15f;

    /** Bounds the edges that copies add, which grow with the square of an interpreter's handlers. */
    private static final int MOST_EDGES = 1 << 18;

    private TailDuplication() {}

    private static boolean run(MachineFunction function) {
        int edges = 0;
        boolean changed = false;
        for (MachineBlock block : function.blocks().reversed()) {
            if (edges < MOST_EDGES && block.terminator().is(Form.JUMP) && pays(function, block, block.successor(0))) {
                absorb(block, block.successor(0));
                edges += block.successors().size();
                changed = true;
            }
        }
        if (changed) {
            BitSet reachable = Reachability.forward(List.of(function.entry()));
            function.blocks().removeIf(block -> !reachable.get(block.id()));
        }
        return changed;
    }

    private static boolean pays(MachineFunction function, MachineBlock from, MachineBlock tail) {
        boolean isFrequent =
                from.frequency() >= FREQUENT_RETURN * function.entry().frequency();
        int longest = tail.terminator().has(Trait.INDIRECT_JUMP) && tail.jumpTable() == null
                ? LONGEST_DISPATCH
                : tail.terminator().has(Trait.EXIT) && isFrequent ? LONGEST_RETURN : 0;
        // Inline assembly may define labels.
        return tail.instructions().size() <= longest && !tail.has(Trait.EFFECT);
    }

    private static void absorb(MachineBlock block, MachineBlock tail) {
        block.instructions().removeLast();
        tail.instructions().forEach(instruction -> block.instructions().add(instruction.duplicate()));
        block.successors().clear();
        for (MachineBlock.Successor edge : tail.successors()) {
            block.successors()
                    .add(new MachineBlock.Successor(
                            edge.block(), block.frequency() / tail.successors().size()));
        }
    }
}
