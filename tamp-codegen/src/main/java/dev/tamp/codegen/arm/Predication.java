package dev.tamp.codegen.arm;

import static dev.tamp.codegen.machine.Trait.READS_FLAGS;
import static dev.tamp.codegen.machine.Trait.WRITES_FLAGS;

import dev.tamp.codegen.machine.Condition;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.Invariant;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Runs short blocks under a condition instead of branching around them, and puts conditional instructions in IT blocks.
 *
 * <p>An absorbed block has no other predecessor and leaves the flags, so each of its instructions sees those of the
 * branch. Nothing is speculated: a conditional load or store that does not run touches no memory.
 */
final class Predication {
    private static final int LONGEST_BLOCK = 4;

    /** A block that is entered less often than this share of the time is better skipped by a branch. */
    private static final float RARE = 0.1f;

    private final MachineFunction function;
    private final List<List<MachineBlock>> predecessors;
    private final BitSet absorbed = new BitSet();

    private Predication(MachineFunction function) {
        this.function = function;
        predecessors = function.predecessors();
    }

    static void absorbShortBlocks(MachineFunction function) {
        Predication predication = new Predication(function);
        for (MachineBlock block : function.blocks()) {
            if (block.terminator().is(ThumbForms.B_IF)) {
                predication.absorbSuccessors(block);
            }
        }
        function.blocks().removeIf(block -> predication.absorbed.get(block.id()));
    }

    private void absorbSuccessors(MachineBlock block) {
        MachineBlock first = block.successor(0);
        MachineBlock second = block.successor(1);
        shareReturn(first, second);
        shareReturn(second, first);
        boolean takesFirst = isAbsorbable(first, block);
        boolean takesSecond = isAbsorbable(second, block);
        if (takesFirst
                && takesSecond
                && first.terminator().is(Form.JUMP)
                && leadsTo(second, first.successor(0))
                && length(first) + length(second) <= LONGEST_BLOCK) {
            absorb(block, first.successor(0), 0, 1);
        } else if (takesFirst && (leadsTo(first, second) || isWorthExitingThrough(first))) {
            absorb(block, second, 0);
        } else if (takesSecond && (leadsTo(second, first) || isWorthExitingThrough(second))) {
            absorb(block, first, 1);
        }
    }

    /** Lets an arm go on to the other, where that does nothing but return in the same way. */
    private void shareReturn(MachineBlock arm, MachineBlock other) {
        MachineInstruction exit = arm.terminator();
        if ((exit.is(ThumbForms.RETURN) || exit.is(ThumbForms.POP_AND_RETURN))
                && arm != other
                && other.instructions().size() == 1
                && Invariant.of(exit).equals(Invariant.of(other.terminator()))
                && isAbsorbable(arm, predecessors.get(arm.id()).getFirst())) {
            exit.become(new MachineInstruction(Form.JUMP, 0));
            arm.successors().add(new MachineBlock.Successor(other, arm.frequency()));
            predecessors.get(other.id()).add(arm);
        }
    }

    private static boolean leadsTo(MachineBlock block, MachineBlock target) {
        return block.terminator().is(Form.JUMP) && block.successor(0) == target;
    }

    /** Inside a loop, a conditional return would be passed over in every round. */
    private boolean isWorthExitingThrough(MachineBlock block) {
        return block.terminator().has(Trait.EXIT)
                && length(block) <= 2
                && predecessors.get(block.id()).getFirst().loopDepth() == 0;
    }

    private static int length(MachineBlock block) {
        return block.instructions().size() - (block.terminator().is(Form.JUMP) ? 1 : 0);
    }

    private boolean isAbsorbable(MachineBlock block, MachineBlock from) {
        if (length(block) > LONGEST_BLOCK
                || predecessors.get(block.id()).size() != 1
                || block == function.entry()
                || !block.labels().isEmpty()
                || (block.frequency() < RARE * from.frequency()
                        && !function.level().favorsSize())) {
            return false;
        }
        for (MachineInstruction instruction : block.instructions().subList(0, length(block))) {
            // With no reader in the block, an instruction that has a plain twin sets the flags only to be short.
            Twins twins = Twins.of(instruction);
            if (twins == null || instruction.has(READS_FLAGS) || twins.plain().has(WRITES_FLAGS)) {
                return false;
            }
            // The call-frame directives can follow a conditional change of the stack pointer only to an exit.
            if ((instruction.physicalDefinitions() & Register.bit(ArmRegisters.SP)) != 0
                    && !block.terminator().has(Trait.EXIT)) {
                return false;
            }
        }
        return true;
    }

    private void absorb(MachineBlock block, MachineBlock next, int... successors) {
        Condition taken = block.instructions().removeLast().condition();
        for (int successor : successors) {
            MachineBlock arm = block.successor(successor);
            for (MachineInstruction instruction : arm.instructions().subList(0, length(arm))) {
                block.instructions().add(Twins.when(successor == 0 ? taken : taken.negated(), instruction));
            }
            absorbed.set(arm.id());
        }
        block.instructions().add(new MachineInstruction(Form.JUMP, 0));
        block.successors().clear();
        block.successors().add(new MachineBlock.Successor(next, block.frequency()));
    }

    /** An IT instruction counts its block as its size, and has a bit of its immediate set for each "else". */
    static void openBlocks(MachineBlock block) {
        if (!block.has(READS_FLAGS)) {
            return;
        }
        List<MachineInstruction> code = new ArrayList<>(block.instructions().size() + 1);
        MachineInstruction open = null;
        for (MachineInstruction instruction : block.instructions()) {
            if (Twins.isConditional(instruction)) {
                Condition condition = instruction.condition();
                if (open == null
                        || (condition != open.condition()
                                && condition != open.condition().negated())) {
                    open = new MachineInstruction(ThumbForms.IT, 0).condition(condition);
                    code.add(open);
                }
                long isElse = condition == open.condition() ? 0 : 1;
                open.immediate(open.immediate() | isElse << open.size()).size(open.size() + 1);
                open = open.size() == LONGEST_BLOCK || instruction.has(WRITES_FLAGS) ? null : open;
            } else {
                open = null;
            }
            code.add(instruction);
        }
        block.setInstructions(code);
    }
}
