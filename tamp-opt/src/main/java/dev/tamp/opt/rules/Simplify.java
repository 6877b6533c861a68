package dev.tamp.opt.rules;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.KnownBits;
import dev.tamp.opt.analysis.Range;
import dev.tamp.opt.analysis.RangeTest;
import dev.tamp.opt.analysis.Truth;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Facts;
import dev.tamp.opt.manager.Pass;
import org.jspecify.annotations.Nullable;

/** Applies {@link AlgebraRules}, and the few rewrites that rules cannot express. */
public final class Simplify {
    private static final RuleSet RULES = new RuleSet(AlgebraRules.all());

    public static final Pass<Function> PASS = Pass.optimization("simplify", "Applies algebraic rules and known bits")
            .obligation("The result equals the original wherever that is defined.")
            .applies(Applicability.FROM_OG)
            .requires(Analyses.ORDER, Analyses.USE_COUNTS)
            .preserves(Analyses.CONTROL_FLOW)
            .runs((function, context) -> rewrite(function, context, RULES, Simplify::rewriteSpecially));

    private Simplify() {}

    static boolean rewrite(Function function, Facts facts, RuleSet rules, Rewriter.Special special) {
        return new Rewriter(function, facts.get(Analyses.USE_COUNTS), rules, special).run(facts.get(Analyses.ORDER));
    }

    private static @Nullable Value rewriteSpecially(Value instruction, Rewriter rewriter) {
        return switch (instruction.opcode()) {
            case FMUL, FDIV -> scaleByPowerOfTwo(instruction, rewriter);
            case FEQ, FNE, FLT, FLE, FGT, FGE -> compareWithConstant(instruction, rewriter);
            case SELECT -> definedArm(instruction);
            default ->
                instruction.type() == Type.BOOL && (instruction.is(Opcode.AND) || instruction.is(Opcode.OR))
                        ? mergeRangeTests(instruction, rewriter)
                        : knownResult(instruction, rewriter);
        };
    }

    /** Nothing is ordered with a NaN, and no magnitude is below zero. */
    private static @Nullable Value compareWithConstant(Value comparison, Rewriter rewriter) {
        Value right = comparison.operand(1);
        boolean isSettled = right.isConstant()
                && (Evaluator.holds(Opcode.FNE, right.constant(), right.constant())
                        || (comparison.is(Opcode.FLT)
                                && comparison.operand(0).is(Opcode.FABS)
                                && right.constant().isZero()));
        return isSettled ? rewriter.constant(Constant.of(comparison.is(Opcode.FNE))) : null;
    }

    private static @Nullable Value definedArm(Value select) {
        if (select.operand(1).is(Opcode.UNDEF)) {
            return select.operand(2);
        }
        return select.operand(2).is(Opcode.UNDEF) ? select.operand(1) : null;
    }

    /** The constant that known bits show the instruction to be. */
    private static @Nullable Value knownResult(Value instruction, Rewriter rewriter) {
        KnownBits bits = rewriter.bits();
        Value left = instruction.operand(0);
        Type type = instruction.type();
        if (instruction.opcode().kind() == Opcode.Kind.CONVERSION && left.is(Opcode.UNDEF)) {
            return rewriter.constant(type, 0);
        }
        if (!Range.supports(left.type())) {
            return null;
        }
        if (instruction.opcode().kind() == Opcode.Kind.INTEGER_COMPARE) {
            Truth truth = instruction.operand(1).isConstant()
                    ? bits.range(left).compare(instruction.opcode(), bits.range(instruction.operand(1)))
                    : Truth.UNKNOWN;
            return truth == Truth.UNKNOWN ? null : rewriter.constant(Constant.of(truth == Truth.TRUE));
        }
        boolean dropsBits = instruction.is(Opcode.AND) || instruction.is(Opcode.LSHR) || instruction.is(Opcode.TRUNC);
        return dropsBits && (bits.zeros(instruction) | bits.ones(instruction)) == type.mask()
                ? rewriter.constant(type, bits.ones(instruction))
                : null;
    }

    /** Two tests of one value against constants become one, if the values that pass form one run. */
    private static @Nullable Value mergeRangeTests(Value junction, Rewriter rewriter) {
        boolean isAnd = junction.is(Opcode.AND);
        RangeTest first = RangeTest.of(junction.operand(0), isAnd);
        RangeTest second = RangeTest.of(junction.operand(1), isAnd);
        if (first == null || second == null || first.subject() != second.subject()) {
            return null;
        }
        if (!first.range().overlaps(second.range())) {
            return rewriter.constant(Constant.of(!isAnd));
        }
        Range both = first.range().exactIntersection(second.range());
        if (both == null) {
            return null;
        }
        Value distance = rewriter.make(Opcode.SUB, first.subject(), rewriter.constant(both.type(), both.low()));
        return rewriter.make(isAnd ? Opcode.ULE : Opcode.UGT, distance, rewriter.constant(both.type(), both.span()));
    }

    /** Multiplying by one does nothing, and dividing by a power of two is exactly multiplying by its inverse. */
    private static @Nullable Value scaleByPowerOfTwo(Value instruction, Rewriter rewriter) {
        Value right = instruction.operand(1);
        Type type = right.type();
        if (!right.isConstant() || type.size() > Double.BYTES) {
            return null;
        }
        double scale = type == Type.F32
                ? Float.intBitsToFloat((int) right.immediate())
                : Double.longBitsToDouble(right.immediate());
        if (scale == 1) {
            return instruction.operand(0);
        }
        int exponent = Math.getExponent(scale);
        if (instruction.is(Opcode.FMUL)
                || Math.abs(exponent) > -Float.MIN_EXPONENT
                || Math.abs(scale) != Math.scalb(1.0, exponent)) {
            return null;
        }
        Constant inverse = type == Type.F32 ? Constant.ofFloat((float) (1 / scale)) : Constant.ofDouble(1 / scale);
        return rewriter.make(Opcode.FMUL, instruction.operand(0), rewriter.constant(inverse));
    }
}
