package dev.tamp.opt.analysis;

import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Where each value is used. The uses of a value are numbered from {@link #first} up to but not including {@link #end}.
 * The user of an edge's argument is the parameter that receives it.
 */
public final class Uses {
    private final int[] starts;
    private final Value[] users;
    private final @Nullable Edge[] edges;

    public Uses(Function function, UseCounts counts) {
        int valueCount = function.valueCount();
        starts = new int[valueCount + 1];
        int total = 0;
        for (int id = 0; id <= valueCount; id++) {
            total += counts.of(id);
            starts[id] = total;
        }
        users = new Value[total];
        edges = new Edge[total];
        for (Block block : function.blocks()) {
            for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    users[--starts[instruction.operand(i).id()]] = instruction;
                }
            }
            for (Edge edge : block.successors()) {
                for (int i = 0; i < edge.argumentCount(); i++) {
                    int use = --starts[edge.argument(i).id()];
                    users[use] = edge.to().parameters().get(i);
                    edges[use] = edge;
                }
            }
        }
    }

    public int first(Value value) {
        return starts[Math.min(value.id(), starts.length - 1)];
    }

    public int end(Value value) {
        return starts[Math.min(value.id() + 1, starts.length - 1)];
    }

    public int count(Value value) {
        return end(value) - first(value);
    }

    /** The instruction or parameter. */
    public Value user(int use) {
        return users[use];
    }

    /** The edge, if the use is an argument. */
    public @Nullable Edge edge(int use) {
        return edges[use];
    }

    /** The block where the value must be available. */
    public Block block(int use) {
        Edge edge = edges[use];
        return edge != null ? edge.from() : users[use].block();
    }

    /** Makes one use of {@code value} name {@code replacement}. The analysis does not learn of it. */
    public void redirect(int use, Value value, Value replacement) {
        Value user = users[use];
        Edge edge = edges[use];
        if (edge != null) {
            edge.setArgument((int) user.immediate(), replacement);
            return;
        }
        for (int i = 0; i < user.operandCount(); i++) {
            if (user.operand(i) == value) {
                user.setOperand(i, replacement);
            }
        }
    }
}
