package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves a double to or from two core registers directly. With no integer as wide, the IR says that through a slot.
 *
 * <p>A slot qualifies if its address serves only the accesses of one block, which store either the double or each of
 * its words once, and afterwards load the other. Its stores then vanish, and its loads read what was stored.
 */
final class VfpTransfers {
    private static final int NO_PART = -1;
    private static final int LOW_WORD = 0;
    private static final int HIGH_WORD = 1;
    private static final int WHOLE = 2;

    private final Selection selection;

    /** By slot, the store of each part. */
    private final Map<Value, @Nullable Value[]> stores = new HashMap<>();

    private final BitSet disqualified = new BitSet();

    /** A variable that is only written stays in memory, for a debugger. */
    private final BitSet loaded = new BitSet();

    VfpTransfers(Selection selection) {
        this.selection = selection;
        for (Block block : selection.function().source().blocks()) {
            for (Value instruction : block) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    Value slot = slotOf(instruction.operand(i));
                    if (slot != null && (i > 0 || (slotOf(instruction) == null && !admit(instruction, slot)))) {
                        disqualified.set(slot.id());
                    }
                }
            }
            for (Edge edge : block.successors()) {
                for (int i = 0; i < edge.argumentCount(); i++) {
                    Value slot = slotOf(edge.argument(i));
                    if (slot != null) {
                        disqualified.set(slot.id());
                    }
                }
            }
        }
    }

    /** The slot whose first or second word lies at the address, if any. */
    private static @Nullable Value slotOf(Value address) {
        Value root = address.is(Opcode.PTRADD) && address.operand(1).isConstant(WORD) ? address.operand(0) : address;
        return root.is(Opcode.SLOT) ? root : null;
    }

    private static int partOf(Value access) {
        Type type = access.is(Opcode.STORE) ? access.operand(1).type() : access.type();
        boolean isAtStart = access.operand(0).is(Opcode.SLOT);
        if (type == Type.I32) {
            return isAtStart ? LOW_WORD : HIGH_WORD;
        }
        return type == Type.F64 && isAtStart ? WHOLE : NO_PART;
    }

    private boolean admit(Value access, Value slot) {
        boolean isAccess = access.is(Opcode.LOAD) || access.is(Opcode.STORE);
        int part = isAccess && access.access().isPlain() ? partOf(access) : NO_PART;
        if (part == NO_PART) {
            return false;
        }
        @Nullable Value[] parts = stores.computeIfAbsent(slot, _ -> new Value[WHOLE + 1]);
        if (access.is(Opcode.LOAD)) {
            loaded.set(slot.id());
            return part == WHOLE
                    ? precedes(parts[LOW_WORD], access) && precedes(parts[HIGH_WORD], access)
                    : precedes(parts[WHOLE], access);
        }
        boolean isFirst = parts[part] == null
                && parts[WHOLE] == null
                && (part != WHOLE || (parts[LOW_WORD] == null && parts[HIGH_WORD] == null));
        parts[part] = access;
        return isFirst;
    }

    private static boolean precedes(@Nullable Value store, Value load) {
        return store != null && store.block() == load.block();
    }

    /** Selects a load or store if its slot qualifies, and says whether it does. */
    boolean select(Value access) {
        Value slot = slotOf(access.operand(0));
        if (slot == null || disqualified.get(slot.id()) || !loaded.get(slot.id())) {
            return false;
        }
        if (access.is(Opcode.LOAD)) {
            int result = selection.define(access);
            switch (partOf(access)) {
                case LOW_WORD -> selection.emit(VfpForms.TRANSFER, WORD, result, stored(slot, WHOLE));
                case HIGH_WORD -> selection.emit(VfpForms.HIGH_WORD, WORD, result, stored(slot, WHOLE));
                default ->
                    selection.emit(
                            VfpForms.FROM_WORDS, Double.BYTES, result, stored(slot, LOW_WORD), stored(slot, HIGH_WORD));
            }
        }
        return true;
    }

    private int stored(Value slot, int part) {
        Value store = Objects.requireNonNull(stores.get(slot))[part];
        return selection.use(Objects.requireNonNull(store).operand(1));
    }
}
