package dev.tamp.opt.loop;

import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Costs;
import dev.tamp.opt.analysis.Loop;
import dev.tamp.opt.edit.Duplicator;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Level;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies the test at the top of a loop to before it, which leaves the original at the bottom. A round then takes one
 * branch, and the body is sure to run once the loop is entered, so that its loads can be hoisted.
 */
public final class RotateLoops {
    public static final Pass<Function> PASS = Pass.optimization("loop-rotate", "Moves a loop's test to its end")
            .obligation("The copy of the header runs exactly in place of the header's first run.")
            .applies(Applicability.at(Level.O1, Level.O2, Level.O3))
            .requires(Analyses.LOOPS)
            .follows("inline", "the copy would count against a callee's size")
            .runs(RotateLoops::run);

    private static final int MOST_COPIED = 16;

    private RotateLoops() {}

    private static boolean run(Function function, PassContext context) {
        List<Loop> loops = new ArrayList<>(context.get(Analyses.LOOPS).outerFirst());
        loops.removeIf(loop -> !testsOnlyAtTop(loop) || Costs.ofCopy(loop.header(), MOST_COPIED) > MOST_COPIED);
        if (loops.isEmpty()) {
            return false;
        }
        // Outer loops go first: they would take an inner loop's new blocks for ones outside themselves.
        Duplicator duplicator = new Duplicator(function);
        for (Loop loop : loops) {
            Block header = loop.header();
            List<Edge> entries = loop.entries();
            for (Edge edge : header.successors()) {
                // The next header must not be that of an inner loop as well.
                if (loop.contains(edge.to()) && edge.to().predecessors().size() > 1) {
                    edge.split();
                }
            }
            Block guard = duplicator.duplicate(List.of(header)).copyOf(header);
            for (Edge entry : entries) {
                entry.redirect(guard, entry.arguments());
            }
        }
        duplicator.restoreSsa();
        return true;
    }

    private static boolean testsOnlyAtTop(Loop loop) {
        if (!leaves(loop.header(), loop)) {
            return false;
        }
        for (Edge edge : loop.backEdges()) {
            if (!leaves(edge.from(), loop)) {
                return true;
            }
        }
        return false;
    }

    private static boolean leaves(Block block, Loop loop) {
        return block.terminator().is(Opcode.BRANCH)
                && loop.contains(block.successor(0).to())
                        != loop.contains(block.successor(1).to());
    }
}
