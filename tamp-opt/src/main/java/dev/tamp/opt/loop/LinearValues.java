package dev.tamp.opt.loop;

import dev.tamp.ir.Builder;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Costs;
import dev.tamp.opt.analysis.Loop;

/**
 * The values that grow by the same amount in each round of a loop with a preheader. Their starts and steps are worked
 * out there, at the width of an address, which gives the same result as the original wherever its narrower operations
 * keep their promise not to wrap.
 */
final class LinearValues {
    /** The cost of any other value. */
    static final int NOT_LINEAR = Costs.PROHIBITIVE;

    private static final int DEEPEST = 6;

    private final Loop loop;
    private final Builder builder;
    private final Type word;

    LinearValues(Loop loop) {
        this.loop = loop;
        builder =
                new Builder(loop.header().function()).before(Preheaders.of(loop).terminator());
        word = builder.pointerType();
    }

    /** The instructions that a round spends on a value that is linear in the counters. */
    int cost(Value value) {
        return cost(value, 0);
    }

    private int cost(Value value, int depth) {
        if (loop.isInvariant(value)) {
            return 0;
        }
        boolean isNarrow = value.type() != word;
        Induction counter = Induction.of(value, loop);
        if (counter != null) {
            return isNarrow && !counter.next().has(Flag.NO_SIGNED_WRAP) ? NOT_LINEAR : 0;
        }
        if (depth == DEEPEST || value.type().size() > word.size() || (isNarrow && !value.has(Flag.NO_SIGNED_WRAP))) {
            return NOT_LINEAR;
        }
        int own = switch (value.opcode()) {
            case SEXT -> 0;
            case ADD, SUB, PTRADD -> 1;
            case SHL ->
                value.operand(1).isIntegerConstant()
                                && Long.compareUnsigned(
                                                value.operand(1).immediate(),
                                                value.type().bits())
                                        < 0
                        ? 1
                        : NOT_LINEAR;
            case MUL -> loop.isInvariant(value.operand(0)) || loop.isInvariant(value.operand(1)) ? 2 : NOT_LINEAR;
            default -> NOT_LINEAR;
        };
        for (int i = 0; i < value.operandCount() && own < NOT_LINEAR; i++) {
            own += cost(value.operand(i), depth + 1);
        }
        return Math.min(own, NOT_LINEAR);
    }

    /** The value in the first round. */
    Value start(Value value) {
        Induction counter = Induction.of(value, loop);
        if (counter != null || loop.isInvariant(value)) {
            return builder.resize(counter != null ? counter.start() : value, word, true);
        }
        Value first = start(value.operand(0));
        return value.is(Opcode.SEXT) ? first : builder.binary(value.opcode(), first, start(value.operand(1)));
    }

    /** By how much the value grows in a round. */
    Value step(Value value) {
        Induction counter = Induction.of(value, loop);
        if (counter != null || loop.isInvariant(value)) {
            return counter != null ? builder.resize(counter.step(), word, true) : builder.word(0);
        }
        Value left = value.operand(0);
        return switch (value.opcode()) {
            case SEXT -> step(left);
            case ADD, PTRADD -> builder.binary(Opcode.ADD, step(left), step(value.operand(1)));
            case SUB -> builder.binary(Opcode.SUB, step(left), step(value.operand(1)));
            default ->
                value.is(Opcode.MUL) && loop.isInvariant(left)
                        ? builder.binary(Opcode.MUL, step(value.operand(1)), start(left))
                        : builder.binary(value.opcode(), step(left), start(value.operand(1)));
        };
    }

    /** The {@link #step} of a linear value if it is plainly a constant, and otherwise 0. */
    long constantStep(Value value) {
        Induction counter = Induction.of(value, loop);
        if (counter != null || loop.isInvariant(value)) {
            return counter != null && counter.step().isIntegerConstant()
                    ? counter.step().immediate()
                    : 0;
        }
        Value left = value.operand(0);
        Value right = value.operand(value.operandCount() - 1);
        return switch (value.opcode()) {
            case SEXT -> constantStep(left);
            case SHL -> constantStep(left) << right.immediate();
            case MUL -> right.isIntegerConstant() ? constantStep(left) * right.immediate() : 0;
            default ->
                loop.isInvariant(right)
                        ? constantStep(left)
                        : !loop.isInvariant(left)
                                ? 0
                                : value.is(Opcode.SUB) ? -constantStep(right) : constantStep(right);
        };
    }
}
