package dev.tamp.opt.memory;

import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Aliasing;
import dev.tamp.opt.analysis.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes each store from which every path overwrites the bytes, or ends their life, before anything may read them. */
final class RemoveDeadStores {
    private static final int BUDGET = 128;

    private final Function function;
    private final Aliasing aliasing;
    private final MemoryOperations operations;
    /** For each block, the store whose search last entered it. */
    private final @Nullable Value[] visitors;

    private int budget;

    RemoveDeadStores(Function function, Aliasing aliasing) {
        this.function = function;
        this.aliasing = aliasing;
        operations = new MemoryOperations(function);
        visitors = new Value[function.blockCount()];
    }

    boolean run() {
        boolean changed = false;
        for (Block block : function.blocks()) {
            List<Value> accesses = operations.of(block);
            for (int i = 0; i < accesses.size(); i++) {
                Value store = accesses.get(i);
                Location location = Location.writtenBy(store);
                budget = BUDGET;
                if (location != null && store.access().isPlain() && isDeadFrom(block, i + 1, store, location)) {
                    store.remove();
                    changed = true;
                }
            }
        }
        return changed;
    }

    private boolean isDeadFrom(Block block, int start, Value store, Location location) {
        List<Value> accesses = operations.of(block);
        for (int i = start; i < accesses.size(); i++) {
            Value access = accesses.get(i);
            if (--budget < 0 || (access.isPlaced() && aliasing.mayRead(access, location))) {
                return false;
            }
            Location written = access.isPlaced() ? Location.writtenBy(access) : null;
            if (written != null && written.covers(location) && location.size() != Location.UNKNOWN_SIZE) {
                return true;
            }
        }
        Value base = location.base();
        for (Edge edge : block.successors()) {
            Block next = edge.to();
            if (visitors[next.id()] == store) {
                continue;
            }
            visitors[next.id()] = store;
            // Where the base is computed anew, it no longer names these bytes.
            if (--budget < 0 || (base.isPlaced() && base.block() == next) || !isDeadFrom(next, 0, store, location)) {
                return false;
            }
        }
        return true;
    }
}
