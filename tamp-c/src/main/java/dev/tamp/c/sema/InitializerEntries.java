package dev.tamp.c.sema;

import dev.tamp.c.ast.AddressConstant;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Initializer;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.RecordType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The values of one initializer. They are logged in source order; only if designators went backwards are they sorted
 * out afterwards, later values overriding earlier ones.
 */
final class InitializerEntries {
    private static final long MOST_REPEATS = 1 << 24;

    /** Sets bytes to zero before the entry with index {@code before}. */
    private record Erasure(int before, long offset, long size) {}

    private record UnionAt(long offset, RecordType union) {}

    private final Sema sema;
    private final boolean constant;
    private final List<Initializer.Entry> log = new ArrayList<>();
    private final List<Erasure> erasures = new ArrayList<>();
    private final List<Expr> prelude = new ArrayList<>();
    private final Map<UnionAt, Long> chosenMembers = new HashMap<>();
    private long endBit;
    private boolean ordered = true;

    InitializerEntries(Sema sema, boolean constant) {
        this.sema = sema;
        this.constant = constant;
    }

    /** Adds a value. One that will be {@code repeated} is evaluated only once. */
    void add(Initializer.Entry entry, boolean repeated) {
        Expr value = entry.value();
        if (value instanceof Expr.Literal || value instanceof Place.StringLiteral) {
            append(entry);
        } else if (constant) {
            addConstant(entry);
        } else if (repeated) {
            Expr.Temporary shared = sema.operations.temporary(value.type(), value.location());
            prelude.add(new Expr.Let(shared, value, shared, value.type(), value.location()));
            append(new Initializer.Entry(entry.offset(), entry.size(), entry.bits(), shared));
        } else {
            append(entry);
        }
    }

    /** Takes a constant aggregate apart, so that only numbers, addresses and strings remain. */
    private void addConstant(Initializer.Entry entry) {
        Expr value = entry.value();
        Initializer copied = value instanceof Expr.Load load ? sema.constants.initializerOf(load.place()) : null;
        if (copied != null) {
            erase(entry.offset(), entry.size());
            for (Initializer.Entry part : copied.entries()) {
                if (part.offset() < entry.size()) {
                    add(part.movedBy(entry.offset()), false);
                }
            }
        } else if (value instanceof Expr.Compose compose) {
            long size = compose.type().element().size();
            for (int i = 0; i < compose.lanes().size(); i++) {
                add(
                        new Initializer.Entry(
                                entry.offset() + i * size,
                                size,
                                null,
                                compose.lanes().get(i)),
                        false);
            }
        } else if (entry.bits() == null && AddressConstant.of(value) != null) {
            append(entry);
        } else {
            sema.error(value.location(), "initializer element is not constant");
        }
    }

    private void append(Initializer.Entry entry) {
        if (entry.size() > 0 || !constant) {
            ordered &= entry.firstBit() >= endBit;
            endBit = Math.max(endBit, entry.endBit());
            log.add(entry);
        }
    }

    void erase(long offset, long size) {
        if (offset * Byte.SIZE < endBit) {
            ordered = false;
            erasures.add(new Erasure(log.size(), offset, size));
        }
    }

    /** Designating another member of a union discards what the last one was given. */
    void chooseUnionMember(long offset, RecordType union, long index) {
        Long previous = chosenMembers.put(new UnionAt(offset, union), index);
        if ((previous == null ? 0 : previous) != index) {
            erase(offset, union.size());
        }
    }

    int mark() {
        return log.size();
    }

    /** Copies what was added since {@code mark} to each of the next {@code count} elements. */
    void repeat(int mark, long stride, long count) {
        int end = log.size();
        List<Erasure> erased = new ArrayList<>();
        for (int i = erasures.size() - 1;
                i >= 0 && erasures.get(i).before() >= mark && erasures.get(i).size() <= stride;
                i--) {
            erased.add(erasures.get(i));
        }
        if (end > mark && count > MOST_REPEATS / (end - mark)) {
            throw sema.reject(
                    log.get(mark).value().location(), "a range repeats more than " + MOST_REPEATS + " values");
        }
        for (long copy = 1; copy <= count && (end > mark || !erased.isEmpty()); copy++) {
            for (Erasure erasure : erased) {
                erase(erasure.offset() + copy * stride, erasure.size());
            }
            for (int i = mark; i < end; i++) {
                append(log.get(i).movedBy(copy * stride));
            }
        }
    }

    Initializer finish(QualifiedType type, long size) {
        return new Initializer(type, size, prelude, ordered ? log : resolved());
    }

    /** The entries that survive, by position. Those at one position are kept outermost first. */
    private List<Initializer.Entry> resolved() {
        NavigableMap<Long, List<Initializer.Entry>> byFirstBit = new TreeMap<>();
        int nextErasure = 0;
        for (int i = 0; i <= log.size(); i++) {
            for (; nextErasure < erasures.size() && erasures.get(nextErasure).before() == i; nextErasure++) {
                Erasure erasure = erasures.get(nextErasure);
                remove(byFirstBit, erasure.offset() * Byte.SIZE, (erasure.offset() + erasure.size()) * Byte.SIZE);
            }
            if (i < log.size()) {
                Initializer.Entry entry = log.get(i);
                remove(byFirstBit, entry.firstBit(), entry.endBit());
                byFirstBit
                        .computeIfAbsent(entry.firstBit(), _ -> new ArrayList<>(1))
                        .add(entry);
            }
        }
        return byFirstBit.values().stream().flatMap(List::stream).toList();
    }

    private static void remove(NavigableMap<Long, List<Initializer.Entry>> byFirstBit, long firstBit, long end) {
        byFirstBit.subMap(firstBit, end).values().removeIf(entries -> {
            entries.removeIf(entry -> entry.endBit() <= end);
            return entries.isEmpty();
        });
    }
}
