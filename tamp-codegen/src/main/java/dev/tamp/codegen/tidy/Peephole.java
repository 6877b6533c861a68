package dev.tamp.codegen.tidy;

import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.PhysicalLiveness;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Trait;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import dev.tamp.opt.manager.Variant;
import java.util.List;

/**
 * Removes what allocation has left over: moves of a value that is already there, results that nothing reads and jumps
 * to jumps. Its variant does the same for {@linkplain MemoryPeephole memory}. It looks across a bounded window within
 * one block, and knows instructions only by their traits.
 */
public final class Peephole {
    private static final Variant MEMORY = new Variant(
            "peephole-memory",
            "Turns a load of what a register holds into a move, and drops stores that nothing can read",
            "Between the two accesses nothing may touch those bytes, or write the value, base or index register.",
            Applicability.FROM_OG);

    public static final Pass<MachineFunction> PASS = Pass.optimization("peephole", "Removes needless moves and jumps")
            .obligation("A removed instruction changes no register that is read later.")
            .applies(Applicability.FROM_OG)
            .follows("allocate", "it compares physical registers")
            .variant(MEMORY)
            .runs(Peephole::run);

    private Peephole() {}

    private static boolean run(MachineFunction function, PassContext context) {
        int window = context.options().peepholeWindow();
        boolean changed = false;
        for (MachineBlock block : function.blocks()) {
            if (context.isOn(MEMORY)) {
                changed |= new MemoryPeephole(function, block.instructions(), window).run();
            }
            changed |= removeRepeatedMoves(block.instructions(), window);
        }
        changed |= removeDeadResults(function);
        changed |= JumpThreading.run(function);
        return changed;
    }

    private static boolean removeRepeatedMoves(List<MachineInstruction> code, int window) {
        boolean changed = false;
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i).is(Form.COPY) && repeats(code, i, window)) {
                code.get(i).erase();
                changed = true;
            }
        }
        return changed;
    }

    private static boolean repeats(List<MachineInstruction> code, int index, int window) {
        MachineInstruction move = code.get(index);
        long pair = Register.setOf(move.register(0), move.register(1));
        for (int i = index - 1; i >= Math.max(0, index - window); i--) {
            MachineInstruction earlier = code.get(i);
            if ((earlier.physicalDefinitions() & pair) != 0) {
                return earlier.is(Form.COPY)
                        && earlier.size() >= move.size()
                        && Register.setOf(earlier.register(0), earlier.register(1)) == pair;
            }
        }
        return false;
    }

    private static boolean removeDeadResults(MachineFunction function) {
        PhysicalLiveness liveness = new PhysicalLiveness(function);
        long removable = function.machine().registers().allocatable();
        boolean changed = false;
        for (MachineBlock block : function.blocks()) {
            long live = liveness.liveOut(block);
            for (MachineInstruction instruction : block.instructions().reversed()) {
                long results = instruction.physicalDefinitions();
                boolean isUnread = results != 0 && (results & (live | ~removable)) == 0;
                if (isUnread && !instruction.hasSideEffect() && !instruction.has(Trait.WRITES_FLAGS)) {
                    instruction.erase();
                    changed = true;
                } else {
                    live = (live & ~results) | instruction.physicalUses();
                }
            }
            block.sweep();
        }
        return changed;
    }
}
