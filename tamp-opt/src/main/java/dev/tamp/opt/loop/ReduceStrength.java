package dev.tamp.opt.loop;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Address;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Costs;
import dev.tamp.opt.analysis.Loop;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Where an innermost loop computes an address that moves by the same amount in each round, carries the address round
 * the loop and adds to it. The start and the step are worked out at the width of an address, which gives the same
 * result as the original wherever its narrower operations keep their promise not to wrap.
 */
public final class ReduceStrength {
    public static final Pass<Function> PASS = Pass.optimization(
                    "strength-reduce", "Steps addresses through loops in place of multiplying")
            .obligation("The address is linear in the loop's counters, and what is extended does not wrap.")
            .applies(Applicability.FOR_SPEED)
            .requires(Analyses.DOMINATORS, Analyses.LOOPS)
            .follows("licm", "only what stands outside a loop counts as invariant")
            .runs(ReduceStrength::run);

    private static final int DEEPEST = 6;
    private static final int MOST_POINTERS = 6;
    private static final int NOT_LINEAR = Costs.PROHIBITIVE;

    private final Loop loop;
    private final Builder builder;
    private final Type word;
    private final Triple.Architecture architecture;

    private ReduceStrength(Function function, Loop loop) {
        this.loop = loop;
        builder = new Builder(function);
        word = function.target().pointerType();
        architecture = function.target().triple().architecture();
    }

    private static boolean run(Function function, PassContext context) {
        if (context.get(Analyses.LOOPS).outerFirst().isEmpty()) {
            return false;
        }
        boolean changed = Preheaders.ensure(context);
        for (Loop loop : context.get(Analyses.LOOPS).outerFirst()) {
            if (loop.children().isEmpty() && loop.backEdges().size() == 1) {
                changed |= new ReduceStrength(function, loop).reduce(context.get(Analyses.DOMINATORS));
            }
        }
        return changed;
    }

    private boolean reduce(DominatorTree dominators) {
        Edge backEdge = loop.backEdges().getFirst();
        Set<Value> addresses = new LinkedHashSet<>();
        for (Block block : loop.blocks()) {
            for (Value instruction : block) {
                if (instruction.is(Opcode.CALL)) {
                    return false;
                }
                if ((instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE)) && dominators.dominates(block, backEdge.from())) {
                    Value base = Address.of(instruction.operand(0)).base();
                    if (base.is(Opcode.PTRADD) && !loop.isInvariant(base) && isWorthwhile(base)) {
                        addresses.add(base);
                    }
                }
            }
        }
        if (addresses.size() > MOST_POINTERS) {
            return false;
        }
        // All are worked out first, since one may be part of another.
        builder.before(Preheaders.of(loop).terminator());
        List<Value> starts = addresses.stream().map(this::start).toList();
        List<Value> steps = addresses.stream().map(this::step).toList();
        int index = 0;
        for (Value address : addresses) {
            Value pointer = loop.header().addParameter(word);
            Preheaders.of(loop).successor(0).addArgument(starts.get(index));
            backEdge.addArgument(builder.before(lastPlaceIn(backEdge.from())).binary(Opcode.PTRADD, pointer, steps.get(index++)));
            address.replaceWith(pointer);
        }
        return index > 0;
    }

    /** A comparison stays next to its branch. */
    private static Value lastPlaceIn(Block latch) {
        Value previous = latch.terminator().previous();
        return previous != null && previous.opcode().isComparison() ? previous : latch.terminator();
    }

    /** It must cost more than the addition that replaces it, beyond what the target's addressing modes absorb. */
    private boolean isWorthwhile(Value address) {
        int cost = cost(address, 0);
        Value index = address.operand(1);
        if (architecture != Triple.Architecture.RISCV) {
            boolean isScaled = index.is(Opcode.SHL) && index.operand(1).isIntegerConstant() && index.operand(1).immediate() <= 3;
            cost -= isScaled ? 2 : 1;
        }
        return cost > 1 && cost < NOT_LINEAR / 2;
    }

    /** The instructions that a round spends on a value that is linear in the counters. */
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
        int own =
                switch (value.opcode()) {
                    case SEXT -> 0;
                    case ADD, SUB, PTRADD -> 1;
                    case SHL -> value.operand(1).isIntegerConstant() && Long.compareUnsigned(value.operand(1).immediate(), value.type().bits()) < 0 ? 1 : NOT_LINEAR;
                    case MUL -> loop.isInvariant(value.operand(0)) || loop.isInvariant(value.operand(1)) ? 2 : NOT_LINEAR;
                    default -> NOT_LINEAR;
                };
        for (int i = 0; i < value.operandCount() && own < NOT_LINEAR; i++) {
            own += cost(value.operand(i), depth + 1);
        }
        return Math.min(own, NOT_LINEAR);
    }

    /** The value in the first round. */
    private Value start(Value value) {
        Induction counter = Induction.of(value, loop);
        if (counter != null || loop.isInvariant(value)) {
            return builder.resize(counter != null ? counter.start() : value, word, true);
        }
        Value first = start(value.operand(0));
        return value.is(Opcode.SEXT) ? first : builder.binary(value.opcode(), first, start(value.operand(1)));
    }

    /** By how much the value grows in a round. */
    private Value step(Value value) {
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
}
