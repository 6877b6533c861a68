package dev.tamp.codegen.machine;

/** The physical registers that are live where each block of an allocated function starts and ends. */
public final class PhysicalLiveness {
    private final long[] liveIn;

    public PhysicalLiveness(MachineFunction function) {
        liveIn = new long[function.blockCount()];
        long[] defined = new long[function.blockCount()];
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.instructions()) {
                liveIn[block.id()] |= instruction.physicalUses() & ~defined[block.id()];
                defined[block.id()] |= instruction.physicalDefinitions();
            }
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (MachineBlock block : function.blocks().reversed()) {
                long grown = liveIn[block.id()] | (liveOut(block) & ~defined[block.id()]);
                changed |= grown != liveIn[block.id()];
                liveIn[block.id()] = grown;
            }
        }
    }

    public long liveIn(MachineBlock block) {
        return liveIn[block.id()];
    }

    public long liveOut(MachineBlock block) {
        long live = 0;
        for (MachineBlock.Successor successor : block.successors()) {
            live |= liveIn[successor.block().id()];
        }
        return live;
    }
}
