package dev.tamp.opt.edit;

import dev.tamp.ir.Block;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns variables into SSA values, one variable at a time: {@link #start}, {@link #define} as often as needed, then
 * ask. Parameters go only to those blocks of the iterated dominance frontier that a question reaches, and a question
 * costs a binary search, so the work does not grow with the length of a live range.
 */
public final class SsaBuilder {
    private final Function function;
    private final DominatorTree dominators;
    private final @Nullable List<Block>[] frontiers;
    private final @Nullable Value[] definitions;
    private final @Nullable Value[] parameters;
    private final boolean[] isJoin;
    /** The blocks that define the variable or join its definitions; once sealed, in the tree's preorder. */
    private final List<Block> sites = new ArrayList<>();

    private final List<Block> unfilled = new ArrayList<>();
    /** For each site, the index of the nearest site that strictly dominates it, or -1. */
    private int[] enclosing = {};

    private Type type = Type.VOID;
    private boolean isSealed;

    /** The graph must not change while the builder is in use. */
    @SuppressWarnings({"unchecked", "rawtypes"}) // Java cannot make an array of lists.
    public SsaBuilder(Function function, DominatorTree dominators) {
        this.function = function;
        this.dominators = dominators;
        frontiers = new List[function.blockCount()];
        definitions = new Value[function.blockCount()];
        parameters = new Value[function.blockCount()];
        isJoin = new boolean[function.blockCount()];
        for (Block block : dominators.preorder()) {
            for (Edge edge : block.predecessors()) {
                addToFrontiers(block, edge.from());
            }
        }
    }

    private void addToFrontiers(Block join, Block predecessor) {
        Block stop = dominators.immediateDominator(join);
        for (Block block = predecessor; block != null && block != stop; block = dominators.immediateDominator(block)) {
            List<Block> frontier = frontiers[block.id()];
            if (frontier == null) {
                frontier = new ArrayList<>(2);
                frontiers[block.id()] = frontier;
            } else if (frontier.getLast() == join) {
                return;
            }
            frontier.add(join);
        }
    }

    /** Begins the next variable. */
    public void start(Type variableType) {
        for (Block site : sites) {
            definitions[site.id()] = null;
            parameters[site.id()] = null;
            isJoin[site.id()] = false;
        }
        sites.clear();
        type = variableType;
        isSealed = false;
    }

    /** Says what the variable holds at the end of a block. */
    public void define(Block block, Value value) {
        if (definitions[block.id()] == null) {
            sites.add(block);
        }
        definitions[block.id()] = value;
    }

    /** Replaces the loads and stores of one variable. Those of each block must be listed in their order. */
    public void promote(Type variableType, List<Value> accesses) {
        start(variableType);
        for (Value access : accesses) {
            Value latest = definitions[access.block().id()];
            if (access.is(Opcode.STORE)) {
                define(access.block(), access.operand(1));
                access.remove();
            } else if (latest != null) {
                access.replaceWith(latest);
            }
        }
        for (Value access : accesses) {
            if (access.isPlaced()) {
                access.replaceWith(atStart(access.block()));
            }
        }
    }

    /** What the variable holds when the block starts: undefined, where no definition reaches. */
    public Value atStart(Block block) {
        if (!isSealed) {
            seal();
        }
        Value value = isJoin[block.id()] ? parameterOf(block) : atEnd(dominators.immediateDominator(block));
        while (!unfilled.isEmpty()) {
            for (Edge edge : unfilled.removeLast().predecessors()) {
                edge.addArgument(atEnd(edge.from()));
            }
        }
        return value;
    }

    private Value atEnd(@Nullable Block block) {
        Block site = block == null ? null : nearestSite(block);
        if (site == null) {
            return function.undefined(type);
        }
        Value definition = definitions[site.id()];
        return definition != null ? definition.resolved() : parameterOf(site);
    }

    private Value parameterOf(Block join) {
        Value parameter = parameters[join.id()];
        if (parameter == null) {
            parameter = join.addParameter(type);
            parameters[join.id()] = parameter;
            unfilled.add(join);
        }
        return parameter;
    }

    private void seal() {
        isSealed = true;
        for (int i = 0; i < sites.size(); i++) {
            List<Block> frontier = frontiers[sites.get(i).id()];
            for (int j = 0; frontier != null && j < frontier.size(); j++) {
                Block join = frontier.get(j);
                if (!isJoin[join.id()] && definitions[join.id()] == null) {
                    sites.add(join);
                }
                isJoin[join.id()] = true;
            }
        }
        sites.sort(Comparator.comparingInt(dominators::indexOf));
        enclosing = new int[sites.size()];
        for (int i = 0; i < enclosing.length; i++) {
            enclosing[i] = dominatingSite(i - 1, sites.get(i));
        }
    }

    private @Nullable Block nearestSite(Block block) {
        int wanted = dominators.indexOf(block);
        int low = 0;
        int high = sites.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (dominators.indexOf(sites.get(middle)) <= wanted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        int index = dominatingSite(low - 1, block);
        return index < 0 ? null : sites.get(index);
    }

    private int dominatingSite(int start, Block block) {
        int index = start;
        while (index >= 0 && !dominators.dominates(sites.get(index), block)) {
            index = enclosing[index];
        }
        return index;
    }
}
