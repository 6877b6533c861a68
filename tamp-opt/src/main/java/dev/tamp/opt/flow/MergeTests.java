package dev.tamp.opt.flow;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Range;
import dev.tamp.opt.analysis.RangeTest;
import dev.tamp.opt.edit.Branches;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;

/** Merges two branches in a row that test one value against constants and share a way out, if one range decides both. */
public final class MergeTests {
    public static final Pass<Function> PASS = Pass.optimization(
                    "merge-tests", "Turns neighbouring tests of one value into a test of a range")
            .obligation("The second block holds only its test, which cannot trap, and both leave by equal edges.")
            .requires(Analyses.ORDER)
            .runs(MergeTests::run);

    private MergeTests() {}

    private static boolean run(Function function, PassContext context) {
        boolean changed = false;
        for (Block block : context.get(Analyses.ORDER).blocks().reversed()) {
            changed |= block.terminator().is(Opcode.BRANCH) && (merge(block, 0) || merge(block, 1));
        }
        return changed;
    }

    /** Tries the test that follows the successor with that index. */
    private static boolean merge(Block block, int onward) {
        Block next = block.successor(onward).to();
        Value second = next.terminator();
        if (!Branches.holdsOnlyItsTest(next)) {
            return false;
        }
        Edge out = block.successor(1 - onward);
        int passing = Branches.areAlike(out, next.successor(1)) ? 0 : 1;
        if (!Branches.areAlike(out, next.successor(1 - passing))) {
            return false;
        }
        Value branch = block.terminator();
        RangeTest one = RangeTest.of(branch.operand(0), onward == 0);
        RangeTest other = RangeTest.of(second.operand(0), passing == 0);
        Range both = one == null || other == null || one.subject() != other.subject()
                ? null
                : one.range().exactIntersection(other.range());
        if (one == null || both == null) {
            return false;
        }
        Builder builder = new Builder(block.function()).before(branch);
        Value distance = builder.binary(Opcode.ADD, one.subject(), -both.low());
        branch.setOperand(0, builder.binary(onward == 0 ? Opcode.ULE : Opcode.UGT, distance, both.span()));
        Edge inside = block.successor(onward);
        if (inside.hasProbability() && next.successor(passing).hasProbability()) {
            inside.setProbability(inside.probability() * next.successor(passing).probability());
            out.setProbability(1 - inside.probability());
        }
        next.keepOnlySuccessor(next.successor(passing));
        return true;
    }
}
