package dev.tamp.opt.analysis;

import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Value;

/** How many operands and edge arguments name each value. A value that is newer than the analysis has none. */
public final class UseCounts {
    private final int[] counts;

    public UseCounts(Function function) {
        counts = new int[function.valueCount()];
        for (Block block : function.blocks()) {
            for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    counts[instruction.operand(i).id()]++;
                }
            }
            for (Edge edge : block.successors()) {
                for (int i = 0; i < edge.argumentCount(); i++) {
                    counts[edge.argument(i).id()]++;
                }
            }
        }
    }

    public int of(Value value) {
        return of(value.id());
    }

    /** A copy of the counts, by id. */
    public int[] toArray() {
        return counts.clone();
    }

    int of(int id) {
        return id < counts.length ? counts[id] : 0;
    }
}
