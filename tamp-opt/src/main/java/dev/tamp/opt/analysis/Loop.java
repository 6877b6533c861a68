package dev.tamp.opt.analysis;

import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and the blocks that it dominates and that lead back to it. */
public final class Loop {
    final List<Block> blocks = new ArrayList<>();
    final List<Loop> children = new ArrayList<>();

    @Nullable
    Loop parent;

    int depth;
    /** The loops inside this one are those numbered from {@code number} up to but not including {@code end}. */
    int number;

    int end;
    private final Loops forest;
    private final Block header;

    Loop(Loops forest, Block header) {
        this.forest = forest;
        this.header = header;
    }

    public Block header() {
        return header;
    }

    public @Nullable Loop parent() {
        return parent;
    }

    public List<Loop> children() {
        return children;
    }

    /** 1 for an outermost loop. */
    public int depth() {
        return depth;
    }

    /** Its blocks and those of the loops inside it, in reverse postorder. The header is first. */
    public List<Block> blocks() {
        return blocks;
    }

    public boolean contains(Block block) {
        Loop innermost = forest.loopOf(block);
        return innermost != null && contains(innermost);
    }

    /** Whether {@code other} is this loop or lies inside it. */
    public boolean contains(Loop other) {
        return number <= other.number && other.number < end;
    }

    /** Whether the value is defined outside the loop. */
    public boolean isInvariant(Value value) {
        return value.isFloating() || !contains(value.block());
    }

    /** The edges from inside the loop to its header. */
    public List<Edge> backEdges() {
        return headerEdges(true);
    }

    /** The edges from outside the loop to its header. */
    public List<Edge> entries() {
        return headerEdges(false);
    }

    private List<Edge> headerEdges(boolean fromInside) {
        List<Edge> edges = new ArrayList<>(2);
        for (Edge edge : header.predecessors()) {
            if (contains(edge.from()) == fromInside) {
                edges.add(edge);
            }
        }
        return edges;
    }

    /** The edges that leave the loop. */
    public List<Edge> exits() {
        List<Edge> exits = new ArrayList<>();
        for (Block block : blocks) {
            for (Edge edge : block.successors()) {
                if (!contains(edge.to())) {
                    exits.add(edge);
                }
            }
        }
        return exits;
    }

    /** The only block outside the loop that leads into it, if there is one and it leads nowhere else. */
    public @Nullable Block preheader() {
        List<Edge> entries = entries();
        if (entries.size() != 1) {
            return null;
        }
        Block block = entries.getFirst().from();
        return block.terminator().is(Opcode.JUMP) ? block : null;
    }
}
