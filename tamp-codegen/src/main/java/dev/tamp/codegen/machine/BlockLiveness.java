package dev.tamp.codegen.machine;

import java.util.List;

/** Which physical registers, and whether the flags, are read later, for each instruction of an allocated block. */
public final class BlockLiveness {
    private final long[] liveAfter;
    private final boolean[] flagsLiveAfter;

    public BlockLiveness(MachineBlock block, long liveOut) {
        List<MachineInstruction> instructions = block.instructions();
        liveAfter = new long[instructions.size()];
        flagsLiveAfter = new boolean[instructions.size()];
        long live = liveOut;
        boolean flags = false;
        for (int i = instructions.size() - 1; i >= 0; i--) {
            MachineInstruction instruction = instructions.get(i);
            liveAfter[i] = live;
            flagsLiveAfter[i] = flags;
            live = (live & ~instruction.physicalDefinitions()) | instruction.physicalUses();
            flags = instruction.has(Trait.READS_FLAGS) || (flags && !instruction.has(Trait.WRITES_FLAGS));
        }
    }

    public boolean isLiveAfter(int instruction, int register) {
        return (liveAfter[instruction] & Register.bit(register)) != 0;
    }

    public boolean areFlagsLiveAfter(int instruction) {
        return flagsLiveAfter[instruction];
    }
}
