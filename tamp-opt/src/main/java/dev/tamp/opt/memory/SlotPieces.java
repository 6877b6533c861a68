package dev.tamp.opt.memory;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Target;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.edit.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A division of a slot into pieces that each fit a register, such that every write covers whole pieces. Bytes that
 * nothing reads belong to no piece.
 */
final class SlotPieces {
    /** Beyond this many pieces, a copy is better left in memory. */
    private static final int MOST_COPIED_PIECES = 16;

    /** One future variable, and the loads and stores of exactly it. */
    record Piece(long start, Type type, List<Value> accesses) {
        long end() {
            return start + type.size();
        }
    }

    private final NavigableMap<Long, Piece> pieces = new TreeMap<>();

    private SlotPieces() {}

    /** The division that suits the uses, or null if the slot should stay in memory. */
    static @Nullable SlotPieces of(List<SlotUse> uses, Target target) {
        NavigableMap<Long, Long> read = new TreeMap<>();
        NavigableMap<Long, Long> stored = new TreeMap<>();
        Map<Long, Type> types = new HashMap<>();
        for (SlotUse use : uses) {
            if (!use.writes() || use.isScalar()) {
                (use.writes() ? stored : read).merge(use.start(), use.end(), Math::max);
            }
            if (use.isScalar()) {
                types.putIfAbsent(typeKey(use.start(), use.type().size()), use.type());
            }
        }
        keepFarthestEnds(read);
        keepFarthestEnds(stored);
        TreeSet<Long> cuts = new TreeSet<>();
        for (SlotUse use : uses) {
            // A load from within a stored scalar is a shift of that scalar, which need not be cut for it.
            if (!use.instruction().is(Opcode.LOAD) || !covers(stored, use.start(), use.end())) {
                cuts.add(use.start());
                cuts.add(use.end());
            }
        }
        SlotPieces result = new SlotPieces();
        long start = cuts.removeFirst();
        for (long end : cuts) {
            Map.Entry<Long, Long> reader = read.lowerEntry(end);
            if (reader != null && reader.getValue() > start && !result.fill(start, end, types, target)) {
                return null;
            }
            start = end;
        }
        return uses.stream().allMatch(result::suits) ? result : null;
    }

    private static long typeKey(long start, long size) {
        return start * (2L * Type.V128.size()) + size;
    }

    /** Makes each start map to the farthest end of any interval that starts there or before. */
    private static void keepFarthestEnds(NavigableMap<Long, Long> intervals) {
        long farthest = 0;
        for (Map.Entry<Long, Long> interval : intervals.entrySet()) {
            farthest = Math.max(farthest, interval.getValue());
            interval.setValue(farthest);
        }
    }

    private static boolean covers(NavigableMap<Long, Long> intervals, long start, long end) {
        Map.Entry<Long, Long> interval = intervals.floorEntry(start);
        return interval != null && interval.getValue() >= end;
    }

    private boolean fill(long start, long end, Map<Long, Type> types, Target target) {
        if (end - start > (long) MOST_COPIED_PIECES * target.pointerSize()) {
            return false;
        }
        Type exact = end - start <= Type.V128.size() ? types.get(typeKey(start, end - start)) : null;
        for (long offset = start; offset < end; ) {
            long size = Math.min(Long.lowestOneBit(offset | target.pointerSize()), Long.highestOneBit(end - offset));
            Piece piece = new Piece(offset, exact != null ? exact : Type.integerOfSize((int) size), new ArrayList<>());
            pieces.put(offset, piece);
            offset = piece.end();
        }
        return true;
    }

    private boolean suits(SlotUse use) {
        Collection<Piece> touched = touchedBy(use);
        Value instruction = use.instruction();
        if (!use.isScalar() && touched.size() > MOST_COPIED_PIECES) {
            return false;
        }
        for (Piece piece : touched) {
            boolean fits;
            if (use.isScalar()) {
                fits = (piece.start == use.start() && piece.type == use.type())
                        || (Bytes.isDivisible(piece.type) && Bytes.isDivisible(use.type()));
            } else if (instruction.is(Opcode.MEMSET)) {
                fits = instruction.operand(1).isConstant() || piece.type.size() <= Long.BYTES;
            } else {
                // An x87 register drops the six bytes of padding, which a union may use.
                fits = piece.type != Type.F80;
            }
            if (!fits) {
                return false;
            }
        }
        return true;
    }

    Collection<Piece> all() {
        return pieces.values();
    }

    Collection<Piece> touchedBy(SlotUse use) {
        Map.Entry<Long, Piece> before = pieces.floorEntry(use.start());
        long from = before != null && before.getValue().end() > use.start() ? before.getKey() : use.start();
        return pieces.subMap(from, use.end()).values();
    }
}
