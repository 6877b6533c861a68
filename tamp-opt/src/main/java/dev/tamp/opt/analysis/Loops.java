package dev.tamp.opt.analysis;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The forest of natural loops. A cycle that can be entered at two blocks is no loop. */
public final class Loops {
    private final @Nullable Loop[] innermost;
    private final List<Loop> outerFirst = new ArrayList<>();

    public Loops(Function function, BlockOrder order, DominatorTree dominators) {
        innermost = new Loop[function.blockCount()];
        List<Loop> found = new ArrayList<>();
        for (Block header : order.blocks().reversed()) {
            Loop loop = discover(header, dominators);
            if (loop != null) {
                found.add(loop);
            }
        }
        for (Loop loop : found.reversed()) {
            if (loop.parent != null) {
                loop.parent.children.add(loop);
            }
        }
        for (Loop loop : found.reversed()) {
            if (loop.parent == null) {
                number(loop, 1);
            }
        }
        for (Block block : order.blocks()) {
            for (Loop loop = innermost[block.id()]; loop != null; loop = loop.parent) {
                loop.blocks.add(block);
            }
        }
    }

    /** Walks backward from the edges that return to {@code header}. Inner loops are known already. */
    private @Nullable Loop discover(Block header, DominatorTree dominators) {
        List<Block> pending = new ArrayList<>(0);
        for (Edge edge : header.predecessors()) {
            if (dominators.isReachable(edge.from()) && dominators.dominates(header, edge.from())) {
                pending.add(edge.from());
            }
        }
        if (pending.isEmpty()) {
            return null;
        }
        Loop loop = new Loop(this, header);
        innermost[header.id()] = loop;
        while (!pending.isEmpty()) {
            Block block = pending.removeLast();
            Loop owner = innermost[block.id()];
            if (owner == null) {
                innermost[block.id()] = loop;
            } else {
                while (owner.parent != null) {
                    owner = owner.parent;
                }
                if (owner.equals(loop)) {
                    continue;
                }
                owner.parent = loop;
                block = owner.header();
            }
            for (Edge edge : block.predecessors()) {
                if (dominators.isReachable(edge.from())) {
                    pending.add(edge.from());
                }
            }
        }
        return loop;
    }

    private void number(Loop loop, int depth) {
        loop.depth = depth;
        loop.number = outerFirst.size();
        outerFirst.add(loop);
        for (Loop child : loop.children) {
            number(child, depth + 1);
        }
        loop.end = outerFirst.size();
    }

    /** All loops, each before those inside it. */
    public List<Loop> outerFirst() {
        return outerFirst;
    }

    public List<Loop> innerFirst() {
        return outerFirst.reversed();
    }

    /** The innermost loop around a block. A block that is newer than the analysis is in none. */
    public @Nullable Loop loopOf(Block block) {
        return block.id() < innermost.length ? innermost[block.id()] : null;
    }

    /** How many loops surround the block. */
    public int depth(Block block) {
        Loop loop = loopOf(block);
        return loop == null ? 0 : loop.depth;
    }

    public boolean isHeader(Block block) {
        Loop loop = loopOf(block);
        return loop != null && loop.header() == block;
    }

    /** Whether the edge returns to the header of a loop that it is in. */
    public boolean isBackEdge(Edge edge) {
        Loop loop = loopOf(edge.to());
        return loop != null && loop.header() == edge.to() && loop.contains(edge.from());
    }

    /** Whether the edge leaves a loop. */
    public boolean isExit(Edge edge) {
        Loop loop = loopOf(edge.from());
        return loop != null && !loop.contains(edge.to());
    }
}
