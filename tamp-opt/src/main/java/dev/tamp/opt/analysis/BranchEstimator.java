package dev.tamp.opt.analysis;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;

/** Guesses how often each edge is taken, where the IR does not say. Independent hints multiply an edge's odds. */
final class BranchEstimator {
    private static final double TOWARD_COLD_CODE = 1.0 / 2000;
    private static final double LEAVING_LOOP = 1.0 / 12;
    private static final double ENTERING_LOOP = 2;
    private static final double EQUAL_OR_NEGATIVE = 0.55;
    private static final double RETURNING_EARLY = 0.6;
    private static final double CALLING = 0.7;
    /** No edge is impossible, so that no block's frequency is zero. */
    private static final double LEAST = 1e-5;

    private static final double LEAST_MEASURED = 1e-10;

    private final double least;
    private final Loops loops;
    private final boolean[] cold;
    private final boolean[] calls;

    BranchEstimator(Function function, BlockOrder order, Loops loops) {
        this.loops = loops;
        least = function.profile() == null ? LEAST : LEAST_MEASURED;
        cold = new boolean[function.blockCount()];
        calls = new boolean[function.blockCount()];
        for (Block block : order.blocks().reversed()) {
            boolean leadsOnlyToCold = !block.terminator().is(Opcode.RETURN);
            for (Edge edge : block.successors()) {
                leadsOnlyToCold &= cold[edge.to().id()];
            }
            cold[block.id()] = scanCalls(block) || leadsOnlyToCold;
        }
    }

    /** Notes whether the block calls, and says whether it calls something that rarely runs. */
    private boolean scanCalls(Block block) {
        for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.is(Opcode.CALL)) {
                calls[block.id()] = true;
                Function callee = instruction.directCallee();
                if (callee != null
                        && (callee.has(Function.Attribute.COLD) || callee.has(Function.Attribute.NO_RETURN))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The probabilities of the block's successors, which sum to one. */
    double[] probabilities(Block block) {
        double[] shares = new double[block.successors().size()];
        double given = 0;
        double odds = 0;
        for (int i = 0; i < shares.length; i++) {
            Edge edge = block.successor(i);
            if (edge.hasProbability()) {
                given += edge.probability();
            } else {
                shares[i] = shares.length == 1 ? 1 : odds(edge, i);
                odds += shares[i];
            }
        }
        double total = 0;
        for (int i = 0; i < shares.length; i++) {
            Edge edge = block.successor(i);
            shares[i] = Math.max(least, edge.hasProbability() ? edge.probability() : (1 - given) * shares[i] / odds);
            total += shares[i];
        }
        for (int i = 0; i < shares.length; i++) {
            shares[i] /= total;
        }
        return shares;
    }

    private double odds(Edge edge, int index) {
        Block target = edge.to();
        Value terminator = edge.from().terminator();
        if (cold[target.id()]) {
            return TOWARD_COLD_CODE;
        }
        if (loops.isExit(edge)) {
            return LEAVING_LOOP;
        }
        if (!terminator.is(Opcode.BRANCH)) {
            return 1;
        }
        double odds = isUnusual(terminator.operand(0), index == 0) ? EQUAL_OR_NEGATIVE : 1;
        Block following =
                target.terminator().is(Opcode.JUMP) ? target.successor(0).to() : target;
        int depth = loops.depth(edge.from());
        if (loops.depth(target) > depth || loops.depth(following) > depth) {
            return odds * ENTERING_LOOP;
        }
        if (target.terminator().is(Opcode.RETURN) && edge.argumentCount() > 0) {
            odds *= RETURNING_EARLY;
        }
        return calls[target.id()] && target.predecessors().size() == 1 ? odds * CALLING : odds;
    }

    /** Values are seldom equal, null, negative or NaN. A test of one bit could go either way. */
    private static boolean isUnusual(Value condition, boolean outcome) {
        return switch (condition.opcode()) {
            case EQ, NE -> !condition.operand(0).is(Opcode.AND) && outcome == condition.is(Opcode.EQ);
            case SLT, SLE -> outcome && isNearZero(condition.operand(1));
            case SGT, SGE -> !outcome && isNearZero(condition.operand(1));
            case FNE -> !outcome;
            case FEQ, FUNORDERED -> outcome;
            default -> outcome && condition.opcode().kind() == Opcode.Kind.OVERFLOW_CHECK;
        };
    }

    private static boolean isNearZero(Value value) {
        return value.isIntegerConstant() && value.immediate() >= -1 && value.immediate() <= 1;
    }
}
