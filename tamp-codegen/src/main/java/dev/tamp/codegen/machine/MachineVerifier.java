package dev.tamp.codegen.machine;

import java.util.HashSet;
import java.util.Set;

/** Checks the shape of a machine function: terminators, successors, and the banks of copies. */
public final class MachineVerifier {
    private MachineVerifier() {}

    public static void verify(MachineFunction function) {
        Set<MachineBlock> present = new HashSet<>(function.blocks());
        for (MachineBlock block : function.blocks()) {
            require(!block.instructions().isEmpty(), block, "is empty");
            for (MachineInstruction instruction : block.instructions()) {
                require(
                        instruction.isTerminator() == (instruction == block.terminator()),
                        block,
                        "must end in its only terminator");
                boolean crossesBanks = instruction.is(Form.COPY)
                        && function.bankOf(instruction.register(0)) != function.bankOf(instruction.register(1));
                require(!crossesBanks, block, "copies between banks");
            }
            MachineInstruction last = block.terminator();
            int expected = last.has(Trait.BRANCH) ? 2 : last.is(Form.JUMP) ? 1 : 0;
            require(
                    last.has(Trait.INDIRECT_JUMP) || block.successors().size() == expected,
                    block,
                    "has the wrong number of successors");
            for (MachineBlock.Successor successor : block.successors()) {
                require(present.contains(successor.block()), block, "leads to a block that was removed");
            }
        }
    }

    private static void require(boolean holds, MachineBlock block, String problem) {
        if (!holds) {
            throw new IllegalStateException("machine block " + block.id() + " " + problem);
        }
    }
}
