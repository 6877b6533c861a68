package dev.tamp.opt.loop;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Address;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Loop;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Where an innermost loop computes an address that moves by the same amount in each round, carries the address round
 * the loop and adds to it.
 */
public final class ReduceStrength {
    public static final Pass<Function> PASS = Pass.optimization(
                    "strength-reduce", "Steps addresses through loops in place of multiplying")
            .obligation("The address is linear in the loop's counters, and what is extended does not wrap.")
            .applies(Applicability.FOR_SPEED)
            .requires(Analyses.DOMINATORS, Analyses.LOOPS)
            .follows("licm", "only what stands outside a loop counts as invariant")
            .runs(ReduceStrength::run);

    private static final int MOST_POINTERS = 6;

    private final Loop loop;
    private final Builder builder;
    private final LinearValues linear;
    private final Triple.Architecture architecture;

    private ReduceStrength(Function function, Loop loop) {
        this.loop = loop;
        builder = new Builder(function);
        linear = new LinearValues(loop);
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
                if ((instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE))
                        && dominators.dominates(block, backEdge.from())) {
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
        List<Value> starts = addresses.stream().map(linear::start).toList();
        List<Value> steps = addresses.stream().map(linear::step).toList();
        int index = 0;
        for (Value address : addresses) {
            Value pointer = loop.header().addParameter(address.type());
            Preheaders.of(loop).successor(0).addArgument(starts.get(index));
            backEdge.addArgument(
                    builder.before(lastPlaceIn(backEdge.from())).binary(Opcode.PTRADD, pointer, steps.get(index++)));
            address.replaceWith(pointer);
        }
        return index > 0;
    }

    /** A comparison stays next to its branch. */
    private static Value lastPlaceIn(Block latch) {
        Value previous = latch.terminator().previous();
        return previous != null && previous.opcode().isComparison() ? previous : latch.terminator();
    }

    /** It must cost something beyond what the target's addressing modes absorb. A tie still frees a register. */
    private boolean isWorthwhile(Value address) {
        int cost = linear.cost(address);
        Value index = address.operand(1);
        if (architecture != Triple.Architecture.RISCV) {
            boolean isScaled = index.is(Opcode.SHL)
                    && index.operand(1).isIntegerConstant()
                    && index.operand(1).immediate() <= 3;
            cost -= isScaled ? 2 : 1;
        }
        return cost > 0 && cost < LinearValues.NOT_LINEAR / 2;
    }
}
