package dev.tamp.codegen.tidy;

import dev.tamp.codegen.machine.BlockLiveness;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.PhysicalLiveness;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;

/** Lets the target pick shorter or faster instructions, now that it can see registers and which flags matter. */
public final class Refinement {
    public static final Pass<MachineFunction> PASS = Pass.optimization(
                    "refine", "Picks the target's short forms once registers are known")
            .obligation("A replacement differs only in registers and flags that are not read later.")
            .applies(Applicability.FROM_OG)
            .follows("frame", "the best form depends on offsets in the frame")
            .runs((function, _) -> run(function));

    private Refinement() {}

    private static boolean run(MachineFunction function) {
        PhysicalLiveness liveness = new PhysicalLiveness(function);
        for (MachineBlock block : function.blocks()) {
            function.machine().refine(block, new BlockLiveness(block, liveness.liveOut(block)));
            block.sweep();
        }
        function.machine().refine(function);
        return true;
    }
}
