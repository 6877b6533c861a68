package dev.tamp.opt.loop;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Address;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Effects;
import dev.tamp.opt.analysis.Loop;
import dev.tamp.opt.analysis.UseCounts;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import org.jspecify.annotations.Nullable;

/** Where a loop steps a pointer and keeps a counter only to know when to stop, compares the pointer with its end. */
public final class ReplaceExitTests {
    public static final Pass<Function> PASS = Pass.optimization(
                    "exit-tests", "Ends a loop by a pointer that it steps, and drops its counter")
            .obligation("The number of rounds is known on entry, and each round accesses the pointer, so that it cannot"
                    + " wrap round to its end early.")
            .applies(Applicability.FOR_SPEED)
            .requires(Analyses.DOMINATORS, Analyses.LOOPS, Analyses.USE_COUNTS)
            .follows("strength-reduce", "that is what leaves counters unused")
            .runs(ReplaceExitTests::run);

    private ReplaceExitTests() {}

    private static boolean run(Function function, PassContext context) {
        if (context.get(Analyses.LOOPS).outerFirst().isEmpty()) {
            return false;
        }
        boolean changed = Preheaders.ensure(context);
        UseCounts counts = context.get(Analyses.USE_COUNTS);
        for (Loop loop : context.get(Analyses.LOOPS).outerFirst()) {
            CountedLoop counted = loop.children().isEmpty() ? CountedLoop.of(loop) : null;
            if (counted != null && counted.isSureToEnd(loop) && onlyCounts(counted, counts) && runsToItsEnd(loop)) {
                Induction pointer = steppedPointer(loop, counted.exit().from(), context.get(Analyses.DOMINATORS));
                if (pointer != null && pointer.parameter() != counted.counter().parameter()) {
                    replace(loop, counted, pointer);
                    changed = true;
                }
            }
        }
        return changed;
    }

    private static boolean runsToItsEnd(Loop loop) {
        for (Block block : loop.blocks()) {
            for (Value instruction : block) {
                if (Effects.mayNotContinue(instruction)) {
                    return false;
                }
            }
        }
        return loop.exits().size() == 1;
    }

    /** The counter feeds only its step, and that only the test and the next round. */
    private static boolean onlyCounts(CountedLoop counted, UseCounts counts) {
        Induction counter = counted.counter();
        return counts.of(counter.parameter()) == 1 && counts.of(counter.next()) == 2;
    }

    private static @Nullable Induction steppedPointer(Loop loop, Block latch, DominatorTree dominators) {
        for (Block block : loop.blocks()) {
            for (Value access = block.first();
                    access != null && dominators.dominates(block, latch);
                    access = access.next()) {
                Induction pointer = access.is(Opcode.LOAD) || access.is(Opcode.STORE)
                        ? Induction.of(Address.of(access.operand(0)).base(), loop)
                        : null;
                if (pointer != null
                        && pointer.next().is(Opcode.PTRADD)
                        && pointer.step().isConstant()
                        && !pointer.step().isConstant(0)) {
                    return pointer;
                }
            }
        }
        return null;
    }

    private static void replace(Loop loop, CountedLoop counted, Induction pointer) {
        Builder builder =
                new Builder(loop.header().function()).before(Preheaders.of(loop).terminator());
        Value end = builder.binary(
                Opcode.PTRADD, pointer.start(), builder.binary(Opcode.MUL, counted.rounds(builder), pointer.step()));
        Block latch = counted.exit().from();
        Opcode comparison = latch.successor(0) == counted.exit() ? Opcode.EQ : Opcode.NE;
        latch.terminator().setOperand(0, builder.before(latch.terminator()).binary(comparison, pointer.next(), end));
    }
}
