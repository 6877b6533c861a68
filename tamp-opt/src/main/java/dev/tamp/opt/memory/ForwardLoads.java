package dev.tamp.opt.memory;

import dev.tamp.ir.Access;
import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Address;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Effects;
import dev.tamp.opt.analysis.Location;
import dev.tamp.opt.analysis.Loops;
import dev.tamp.opt.edit.Branches;
import dev.tamp.opt.manager.Facts;
import dev.tamp.opt.scalar.ValueTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces loads with values that are already at hand, and removes stores of what memory already holds. It numbers
 * other operations on the way, so that the addresses made from two merged loads are seen to be equal.
 */
final class ForwardLoads {
    /** A load that completes a partial redundancy. It is placed last, because that may split its edge. */
    private record Completion(Edge edge, Value load, Address address) {}

    private final Function function;
    private final DominatorTree dominators;
    private final Loops loops;
    private final boolean movesLoads;
    private final MemoryOperations operations;
    private final ContentSearch search;
    private final ValueTable table;
    private final BitSet accessedBases = new BitSet();
    private final List<Completion> completions = new ArrayList<>();
    private boolean changed;

    ForwardLoads(Function function, Facts facts, boolean movesLoads) {
        this.function = function;
        this.movesLoads = movesLoads;
        dominators = facts.get(Analyses.DOMINATORS);
        loops = facts.get(Analyses.LOOPS);
        operations = new MemoryOperations(function);
        search = new ContentSearch(function, facts.get(Analyses.ALIASING), operations);
        table = new ValueTable(function, dominators);
    }

    boolean run() {
        int originalCount = function.valueCount();
        for (Block block : dominators.preorder()) {
            List<Value> accesses = operations.of(block);
            int index = 0;
            for (Value instruction : block) {
                if (index < accesses.size() && accesses.get(index) == instruction) {
                    visitAccess(instruction, index++);
                } else if (instruction.id() < originalCount && Effects.isSpeculable(instruction)) {
                    merge(instruction);
                }
            }
        }
        Builder builder = new Builder(function);
        Map<Edge, Block> places = new HashMap<>();
        for (Completion completion : completions) {
            Value end =
                    places.computeIfAbsent(completion.edge, Branches::blockOn).terminator();
            Address address = completion.address;
            completion.load.setOperand(0, builder.before(end).offset(address.base(), address.offset()));
            end.block().insertBefore(end, completion.load);
        }
        return changed;
    }

    private void merge(Value instruction) {
        Value known = table.findOrAdd(instruction);
        if (known != null) {
            known.intersectFlags(instruction);
            instruction.replaceWith(known);
            changed = true;
        }
    }

    private void visitAccess(Value access, int index) {
        if (!(access.detail() instanceof Access how) || !how.isPlain()) {
            return;
        }
        Value base = Address.of(access.operand(0)).base();
        boolean isFamiliar = accessedBases.get(base.id());
        accessedBases.set(base.id());
        if (access.is(Opcode.LOAD) && (isFamiliar || base.is(Opcode.PARAMETER) || loops.depth(access.block()) > 0)) {
            Value content = content(access, index);
            if (content != null) {
                access.replaceWith(content);
                changed = true;
            }
        } else if (access.is(Opcode.STORE) && isFamiliar && changesNothing(access, index)) {
            access.remove();
            changed = true;
        }
    }

    /** A store under another tag changes what kind of memory it is. */
    private boolean changesNothing(Value store, int index) {
        Value value = store.operand(1);
        Location location = Location.of(store);
        search.start(value.type());
        Value source = search.sourceIn(store.block(), index, location.untagged());
        return source != null
                && source.access().tag() == location.tag()
                && (source.is(Opcode.STORE) ? source.operand(1) : source.resolved()) == value;
    }

    private @Nullable Value content(Value load, int index) {
        Block block = load.block();
        Location location = Location.of(load);
        search.start(load.type());
        Value source = search.sourceIn(block, index, location);
        if (source != null || search.isBlocked()) {
            return source == null ? null : search.valueOf(source, location, load);
        }
        Edge missing = null;
        for (Edge edge : block.predecessors()) {
            if (!search.isKnownOn(edge, location)) {
                if (missing != null || !mayMoveTo(edge, load, index)) {
                    return null;
                }
                missing = edge;
            }
        }
        Value sole = missing == null ? search.valueOfSoleSource(load) : null;
        return sole != null ? sole : join(load, location, missing);
    }

    /** The load must be sure to follow the edge, and gains nothing by moving to the end of the round before. */
    private boolean mayMoveTo(Edge edge, Value load, int index) {
        Block block = load.block();
        if (!movesLoads
                || block.predecessors().size() < 2
                || dominators.dominates(block, edge.from())
                || edge.from().terminator().is(Opcode.INDIRECT_JUMP)) {
            return false;
        }
        for (Value earlier : operations.of(block).subList(0, index)) {
            if (Effects.mayNotContinue(earlier)) {
                return false;
            }
        }
        return true;
    }

    private Value join(Value load, Location location, @Nullable Edge missing) {
        List<Edge> edges = load.block().predecessors();
        Value[] arguments = new Value[edges.size()];
        for (int i = 0; i < arguments.length; i++) {
            Edge edge = edges.get(i);
            if (edge == missing) {
                arguments[i] = load.copy(function, load.operands());
                completions.add(new Completion(
                        edge,
                        arguments[i],
                        ContentSearch.translated(location, edge).address()));
            } else {
                arguments[i] = search.valueAtEnd(edge.from());
            }
        }
        if (arguments.length == 1) {
            return arguments[0];
        }
        for (int i = 0; i < arguments.length; i++) {
            edges.get(i).addArgument(arguments[i]);
        }
        return load.block().addParameter(load.type());
    }
}
