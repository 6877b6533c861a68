package dev.tamp.opt.scalar;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.BlockFrequency;
import dev.tamp.opt.analysis.Effects;
import dev.tamp.opt.analysis.Uses;
import dev.tamp.opt.manager.Facts;
import dev.tamp.opt.manager.Pass;
import org.jspecify.annotations.Nullable;

/** Moves each operation down into the arm of a branch that holds all its uses. It goes on through blocks without effects only, so that no load passes a write and no operand is kept alive across a call. */
public final class SinkInstructions {
    public static final Pass<Function> PASS = Pass.optimization("sink", "Moves operations to the paths that use them")
            .obligation("The new place dominates all uses and is entered only from the old; a load passes no write.")
            .requires(Analyses.ORDER, Analyses.DOMINATORS, Analyses.FREQUENCY, Analyses.USES)
            .preserves(Analyses.CONTROL_FLOW)
            .runs((function, context) -> new SinkInstructions(function, context).run(context.get(Analyses.ORDER)));

    private static final double WORTHWHILE = 0.9;
    private static final int MOST_USES = 16;

    private final DominatorTree dominators;
    private final BlockFrequency frequency;
    private final Uses uses;
    private final boolean[] hasEffects;

    private SinkInstructions(Function function, Facts facts) {
        hasEffects = new boolean[function.blockCount()];
        dominators = facts.get(Analyses.DOMINATORS);
        frequency = facts.get(Analyses.FREQUENCY);
        uses = facts.get(Analyses.USES);
    }

    private boolean run(BlockOrder order) {
        boolean changed = false;
        for (Block block : order.blocks().reversed()) {
            boolean isWrittenLater = false;
            for (Value instruction = block.terminator().previous(); instruction != null; ) {
                Value previous = instruction.previous();
                boolean isLoad = instruction.is(Opcode.LOAD) && !instruction.hasSideEffect();
                if (isLoad ? !isWrittenLater : Effects.isSpeculable(instruction)) {
                    for (Block place = placeFor(instruction); place != null; place = placeFor(instruction)) {
                        place.insertBefore(place.first(), instruction);
                        changed = true;
                        if (hasEffects[place.id()]) {
                            break;
                        }
                    }
                }
                isWrittenLater |= instruction.hasSideEffect();
                instruction = previous;
            }
            hasEffects[block.id()] = isWrittenLater;
        }
        return changed;
    }

    private @Nullable Block placeFor(Value instruction) {
        Block home = instruction.block();
        if (uses.count(instruction) > MOST_USES) {
            return null;
        }
        Block place = null;
        for (int use = uses.first(instruction); use < uses.end(instruction) && place != home; use++) {
            place = place == null ? uses.block(use) : dominators.commonAncestor(place, uses.block(use));
        }
        if (place == null || place == home) {
            return null;
        }
        for (Edge edge : home.successors().size() <= MOST_USES ? home.successors() : place.predecessors()) {
            Block next = edge.to();
            if (edge.from() == home && next.predecessors().size() == 1 && dominators.dominates(next, place)) {
                return frequency.of(next) < WORTHWHILE * frequency.of(home) ? next : null;
            }
        }
        return null;
    }
}
