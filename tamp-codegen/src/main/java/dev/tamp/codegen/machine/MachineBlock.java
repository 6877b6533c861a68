package dev.tamp.codegen.machine;

import dev.tamp.ir.Symbol;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A basic block of machine instructions. The last is a terminator, and defines no virtual register. */
public final class MachineBlock {
    /** An edge, with how often control takes it for each call of the function. */
    public record Successor(MachineBlock block, float frequency) {}

    private final int id;
    private final int loopDepth;
    private final List<Successor> successors = new ArrayList<>(2);
    private final List<Symbol> labels = new ArrayList<>(0);
    private List<MachineInstruction> instructions = new ArrayList<>();
    private float frequency;
    private @Nullable JumpTable jumpTable;
    private boolean framed = true;
    private boolean aligned;

    MachineBlock(int id, float frequency, int loopDepth) {
        this.id = id;
        this.frequency = frequency;
        this.loopDepth = loopDepth;
    }

    /** Unique in its function, and below {@link MachineFunction#blockCount}. */
    public int id() {
        return id;
    }

    /** How often it runs for each call of the function. */
    public float frequency() {
        return frequency;
    }

    public void setFrequency(float frequency) {
        this.frequency = frequency;
    }

    public int loopDepth() {
        return loopDepth;
    }

    /** The live list of instructions. */
    public List<MachineInstruction> instructions() {
        return instructions;
    }

    public void setInstructions(List<MachineInstruction> instructions) {
        this.instructions = instructions;
    }

    public MachineInstruction terminator() {
        return instructions.getLast();
    }

    /** Drops the instructions that were {@linkplain MachineInstruction#erase erased}. */
    public void sweep() {
        instructions.removeIf(instruction -> instruction.is(Form.NOTHING));
    }

    /** The live list of outgoing edges. */
    public List<Successor> successors() {
        return successors;
    }

    public MachineBlock successor(int index) {
        return successors.get(index).block();
    }

    public void redirect(int index, MachineBlock target) {
        successors.set(index, new Successor(target, successors.get(index).frequency()));
    }

    /** The live list of the symbols that stand for this block's address. */
    public List<Symbol> labels() {
        return labels;
    }

    /** The table that its terminator jumps through, if any. */
    public @Nullable JumpTable jumpTable() {
        return jumpTable;
    }

    public void setJumpTable(@Nullable JumpTable jumpTable) {
        this.jumpTable = jumpTable;
    }

    /** Whether the frame is set up while its instructions run. */
    public boolean isFramed() {
        return framed;
    }

    public void setFramed(boolean framed) {
        this.framed = framed;
    }

    /** Whether padding before it pays. */
    public boolean isAligned() {
        return aligned;
    }

    public void setAligned(boolean aligned) {
        this.aligned = aligned;
    }

    /** Whether any of its instructions has the trait. */
    public boolean has(Trait trait) {
        for (MachineInstruction instruction : instructions) {
            if (instruction.has(trait)) {
                return true;
            }
        }
        return false;
    }
}
