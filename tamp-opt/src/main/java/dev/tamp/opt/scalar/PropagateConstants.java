package dev.tamp.opt.scalar;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.ir.eval.Outcome;
import dev.tamp.opt.analysis.Address;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.ConstantMemory;
import dev.tamp.opt.analysis.Uses;
import dev.tamp.opt.edit.Branches;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sparse conditional constant propagation, after Wegman and Zadeck. Every value starts out unseen and every edge
 * untaken, and both only ever move one way, so constants are found around loops and past branches that never go the
 * other way. An address of a symbol plus an offset counts as a constant, so that tables can be read.
 */
public final class PropagateConstants {
    public static final Pass<Function> PASS = Pass.optimization(
                    "const-fold", "Propagates constants through operations, parameters, branches and read-only data")
            .obligation("The evaluator gives the same result on every edge that can be taken, and does not say that"
                    + " the operation may trap.")
            .applies(Applicability.FROM_OG)
            .requires(Analyses.USES)
            .runs((function, context) -> new PropagateConstants(function, context).run());

    private final Function function;
    private final IrModule module;
    private final Uses uses;
    /** Null while a value is unseen; then a floating base with an offset; at last {@link #varying}. */
    private final @Nullable Address[] states;

    private final Address varying;
    private final boolean[] reached;
    /** For each block, the only edge that it takes so far. */
    private final @Nullable Edge[] onlyEdge;

    private final boolean[] takesAllEdges;
    private final Deque<Block> newBlocks = new ArrayDeque<>();
    private final List<Value> lowered = new ArrayList<>();

    private PropagateConstants(Function function, PassContext context) {
        this.function = function;
        module = context.module();
        uses = context.get(Analyses.USES);
        states = new Address[function.valueCount()];
        varying = new Address(function.entry().terminator(), 0);
        reached = new boolean[function.blockCount()];
        onlyEdge = new Edge[function.blockCount()];
        takesAllEdges = new boolean[function.blockCount()];
    }

    private boolean run() {
        for (Value parameter : function.entry().parameters()) {
            states[parameter.id()] = varying;
        }
        reach(function.entry());
        while (!newBlocks.isEmpty() || !lowered.isEmpty()) {
            if (!lowered.isEmpty()) {
                visitUsers(lowered.removeLast());
                continue;
            }
            for (Value instruction = newBlocks.remove().first();
                    instruction != null;
                    instruction = instruction.next()) {
                visit(instruction);
            }
        }
        return rewrite();
    }

    private void reach(Block block) {
        if (!reached[block.id()]) {
            reached[block.id()] = true;
            newBlocks.add(block);
        }
    }

    private @Nullable Address stateOf(Value value) {
        if (!value.isFloating()) {
            return states[value.id()];
        }
        return value.is(Opcode.INCOMING_ARGUMENTS) ? varying : new Address(value, 0);
    }

    private boolean isVarying(@Nullable Address state) {
        return varying.equals(state);
    }

    private void meet(Value value, @Nullable Address incoming) {
        Address old = states[value.id()];
        if (incoming == null || isVarying(old) || incoming.equals(old)) {
            return;
        }
        if (old == null || old.base().is(Opcode.UNDEF)) {
            states[value.id()] = incoming;
        } else if (incoming.base().is(Opcode.UNDEF)) {
            return;
        } else {
            states[value.id()] = varying;
        }
        lowered.add(value);
    }

    private void visitUsers(Value value) {
        for (int use = uses.first(value); use < uses.end(value); use++) {
            Edge edge = uses.edge(use);
            if (edge == null) {
                if (reached[uses.block(use).id()]) {
                    visit(uses.user(use));
                }
            } else if (takesAllEdges[edge.from().id()] || onlyEdge[edge.from().id()] == edge) {
                meet(uses.user(use), states[value.id()]);
            }
        }
    }

    private void visit(Value instruction) {
        if (instruction.opcode().isTerminator()) {
            visitTerminator(instruction, instruction.block());
        } else if (!isVarying(states[instruction.id()])) {
            meet(instruction, evaluate(instruction));
        }
    }

    private void visitTerminator(Value terminator, Block block) {
        if (takesAllEdges[block.id()]) {
            return;
        }
        if (Branches.isConditional(terminator)) {
            Address selector = stateOf(terminator.operand(0));
            if (selector == null) {
                return;
            }
            if (selector.base().isConstant()) {
                Edge edge = Branches.taken(terminator, selector.base().immediate());
                onlyEdge[block.id()] = edge;
                take(edge);
                return;
            }
        }
        takesAllEdges[block.id()] = true;
        for (Edge edge : block.successors()) {
            take(edge);
        }
    }

    private void take(Edge edge) {
        for (int i = 0; i < edge.argumentCount(); i++) {
            meet(edge.to().parameters().get(i), stateOf(edge.argument(i)));
        }
        reach(edge.to());
    }

    private @Nullable Address evaluate(Value instruction) {
        if (instruction.is(Opcode.SELECT)) {
            Address condition = stateOf(instruction.operand(0));
            if (condition != null && condition.base().isConstant()) {
                return stateOf(instruction.operand(condition.base().isConstant(0) ? 2 : 1));
            }
            return condition == null ? null : varying;
        }
        if (!instruction.is(Opcode.LOAD) && !Evaluator.canEvaluate(instruction.opcode())) {
            return varying;
        }
        Address first = stateOf(instruction.operand(0));
        Address last = stateOf(instruction.operand(instruction.operandCount() - 1));
        if (first == null || last == null) {
            return null;
        }
        if (instruction.is(Opcode.LOAD)) {
            return load(instruction, first);
        }
        if (first.base().isConstant() && last.base().isConstant()) {
            Outcome outcome = instruction.operandCount() == 1
                    ? Evaluator.evaluate(instruction, first.base().constant())
                    : Evaluator.evaluate(
                            instruction, first.base().constant(), last.base().constant());
            return outcome.canFold() ? new Address(function.constant(outcome.value()), 0) : varying;
        }
        if (instruction.is(Opcode.PTRADD)
                && first.base().is(Opcode.SYMBOL)
                && last.base().isConstant()) {
            return first.plus(last.base().immediate());
        }
        boolean zeroAbsorbs = instruction.is(Opcode.AND) || instruction.is(Opcode.MUL);
        return zeroAbsorbs && last.base().isConstant(0) ? last : varying;
    }

    private Address load(Value load, Address address) {
        ConstantMemory memory = ConstantMemory.at(address.base(), module);
        if (memory == null || !load.access().isPlain()) {
            return varying;
        }
        Constant constant = memory.constantAt(address.offset(), load.type());
        return constant != null
                ? new Address(function.constant(constant), 0)
                : Objects.requireNonNullElse(memory.addressAt(address.offset(), load.type(), function), varying);
    }

    private boolean rewrite() {
        boolean changed = false;
        Builder builder = new Builder(function);
        for (Block block : function.blocks()) {
            if (!reached[block.id()]) {
                continue;
            }
            for (Value parameter : block.parameters()) {
                Address state = states[parameter.id()];
                if (state != null && !isVarying(state) && state.offset() == 0) {
                    parameter.replaceWith(state.base());
                }
            }
            changed |= block.removeParameters(Value::isReplaced);
            for (Value instruction : block) {
                Address state = states[instruction.id()];
                if (state != null && !isVarying(state) && (state.offset() == 0 || instruction.is(Opcode.LOAD))) {
                    instruction.replaceWith(builder.before(instruction).offset(state.base(), state.offset()));
                    changed = true;
                }
            }
            Edge only = onlyEdge[block.id()];
            if (only != null && !takesAllEdges[block.id()]) {
                block.keepOnlySuccessor(only);
                changed = true;
            }
        }
        return changed;
    }
}
