package dev.tamp.opt.memory;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Address;
import dev.tamp.opt.analysis.Aliasing;
import dev.tamp.opt.analysis.Location;
import dev.tamp.opt.edit.Branches;
import dev.tamp.opt.edit.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Searches backward from an access for the loads, stores and fills that show what its location holds. The address is
 * translated through block parameters; the search gives up where the address is computed, where something may write the
 * location, and when its budget is spent.
 */
final class ContentSearch {
    private static final int BUDGET = 160;
    private static final int MOST_PREDECESSORS = 24;

    /** What the location holds at the end of a block: what {@code source} shows, or else what it held at the start. */
    private static final class Content {
        final Block block;
        final Location location;

        @Nullable
        Value source;

        @Nullable
        Value value;

        Content(Block block, Location location) {
            this.block = block;
            this.location = location;
        }
    }

    private final Aliasing aliasing;
    private final MemoryOperations operations;
    private final Builder builder;
    private final @Nullable Content[] contents;
    private final List<Content> visited = new ArrayList<>();
    private Type type = Type.VOID;
    private int budget;
    private boolean isBlocked;

    ContentSearch(Function function, Aliasing aliasing, MemoryOperations operations) {
        this.aliasing = aliasing;
        this.operations = operations;
        builder = new Builder(function);
        contents = new Content[function.blockCount()];
    }

    void start(Type accessed) {
        forgetFrom(0);
        type = accessed;
        budget = BUDGET;
    }

    private void forgetFrom(int size) {
        while (visited.size() > size) {
            contents[visited.removeLast().block.id()] = null;
        }
    }

    /** The latest source among the first {@code count} memory operations of a block. See also {@link #isBlocked}. */
    @Nullable
    Value sourceIn(Block block, int count, Location location) {
        List<Value> candidates = operations.of(block);
        isBlocked = true;
        for (int i = count - 1; i >= 0; i--) {
            Value operation = candidates.get(i);
            if (shows(operation, location)) {
                return operation;
            }
            if (--budget < 0 || aliasing.mayWrite(operation, location)) {
                return null;
            }
        }
        Value base = location.base();
        isBlocked = --budget < 0
                || block.predecessors().isEmpty()
                || block.predecessors().size() > MOST_PREDECESSORS
                || !(base.isFloating() || base.is(Opcode.PARAMETER) || (base.isPlaced() && base.block() != block));
        return null;
    }

    /** After {@link #sourceIn} found nothing: whether the search cannot go on to the block's predecessors. */
    boolean isBlocked() {
        return isBlocked;
    }

    private boolean shows(Value operation, Location location) {
        boolean shows = switch (operation.opcode()) {
            case LOAD ->
                converts(operation.type(), true) && Location.of(operation).covers(location);
            case STORE ->
                converts(operation.operand(1).type(), false)
                        && Location.of(operation).covers(location);
            case MEMSET ->
                operation.operand(1).isConstant()
                        && Location.ofBulk(operation, 0).covers(location);
            case MEMCOPY ->
                Address.origin(operation.operand(1)).detail() instanceof Global global
                        && global.isReadOnly()
                        && Location.ofBulk(operation, 0).covers(location);
            default -> false;
        };
        return shows && operation.access().isPlain();
    }

    /** Taking a loaded value apart costs as much as loading the part. */
    private boolean converts(Type from, boolean isLoaded) {
        return from == type
                || (Bytes.isDivisible(from) && Bytes.isDivisible(type) && (!isLoaded || from.size() == type.size()));
    }

    static Location translated(Location location, Edge edge) {
        Value base = Branches.onEdge(location.base(), edge);
        return base == location.base()
                ? location
                : new Location(Address.of(base).plus(location.address().offset()), location.size(), location.tag());
    }

    /** Whether the content of a location at the start of the edge's target is known on every path along the edge. */
    boolean isKnownOn(Edge edge, Location location) {
        int mark = visited.size();
        boolean isKnown = search(edge, location);
        if (!isKnown) {
            forgetFrom(mark);
        }
        return isKnown;
    }

    private boolean search(Edge edge, Location atTarget) {
        Block block = edge.from();
        Location location = translated(atTarget, edge);
        Content known = contents[block.id()];
        if (known != null) {
            return known.location.address().equals(location.address());
        }
        Content content = new Content(block, location);
        contents[block.id()] = content;
        visited.add(content);
        content.source = sourceIn(block, operations.of(block).size(), location);
        if (content.source != null || isBlocked) {
            return content.source != null;
        }
        for (Edge earlier : block.predecessors()) {
            if (!search(earlier, location)) {
                return false;
            }
        }
        return true;
    }

    /** If all paths lead to one source other than {@code load}, which then dominates it, the value that it shows. */
    @Nullable
    Value valueOfSoleSource(Value load) {
        Content sole = null;
        for (Content content : visited) {
            if (content.source != null && content.source != load) {
                if (sole != null) {
                    return null;
                }
                sole = content;
            }
        }
        return sole == null ? null : valueAtEnd(sole.block);
    }

    /** The content at the end of a block that a successful search has passed. */
    Value valueAtEnd(Block block) {
        Content content = Objects.requireNonNull(contents[block.id()]);
        if (content.value != null) {
            return content.value;
        }
        if (content.source != null) {
            content.value = valueOf(content.source, content.location, block.terminator());
        } else if (block.predecessors().size() == 1) {
            content.value = valueAtEnd(block.predecessors().getFirst().from());
        } else {
            int index = block.parameters().size();
            content.value = block.addParameter(type);
            for (Edge edge : block.predecessors()) {
                edge.addArgument(content.value);
            }
            for (Edge edge : block.predecessors()) {
                edge.setArgument(index, valueAtEnd(edge.from()));
            }
        }
        return content.value;
    }

    /** What a source shows the location to hold, worked out just before {@code anchor}. */
    Value valueOf(Value source, Location location, Value anchor) {
        builder.before(anchor);
        long offset = Address.of(source.operand(0)).offset();
        long start = location.base().type().wrap(location.address().offset() - offset);
        return switch (source.opcode()) {
            case LOAD -> Bytes.reinterpret(builder, source.resolved(), type);
            case STORE -> Bytes.extract(builder, source.operand(1), (int) start, type);
            case MEMSET -> Bytes.repeat(builder, source.operand(1), type);
            default ->
                builder.load(
                        type,
                        builder.offset(source.operand(1), start),
                        source.access().atOffset(start));
        };
    }
}
