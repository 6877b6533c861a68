package dev.tamp.opt.memory;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All uses of a slot whose address serves only plain accesses at constant offsets. */
final class SlotUsage {
    private final long size;
    private final List<SlotUse> uses = new ArrayList<>();
    private boolean escapes;
    private boolean hasBulkUse;
    private boolean hasScalarUse;
    private boolean holdsSlotAddress;

    private SlotUsage(long size) {
        this.size = size;
    }

    /** The usages of the slots that do not escape. */
    static List<SlotUsage> find(Function function, BlockOrder order) {
        List<SlotUsage> found = new ArrayList<>();
        @Nullable SlotUsage[] usages = new SlotUsage[function.valueCount()];
        for (Value value : function.floatingValues()) {
            if (value.is(Opcode.SLOT)) {
                SlotUsage usage = new SlotUsage(value.slot().size());
                usages[value.id()] = usage;
                found.add(usage);
            }
        }
        long[] offsets = new long[usages.length];
        for (Block block : order.blocks()) {
            for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    int id = instruction.operand(i).id();
                    SlotUsage usage = usages[id];
                    if (usage == null) {
                        continue;
                    }
                    if (instruction.is(Opcode.PTRADD) && instruction.operand(1).isIntegerConstant()) {
                        usages[instruction.id()] = usage;
                        offsets[instruction.id()] =
                                offsets[id] + instruction.operand(1).immediate();
                    } else {
                        usage.add(instruction, i, offsets[id], usages);
                    }
                }
            }
            for (Edge edge : block.successors()) {
                for (int i = 0; i < edge.argumentCount(); i++) {
                    SlotUsage usage = usages[edge.argument(i).id()];
                    if (usage != null) {
                        usage.escapes = true;
                    }
                }
            }
        }
        found.removeIf(usage -> usage.escapes || usage.uses.isEmpty());
        return found;
    }

    private void add(Value instruction, int operand, long start, @Nullable SlotUsage[] usages) {
        long length = switch (instruction.opcode()) {
            case LOAD -> instruction.type().size();
            case STORE -> operand == 0 ? instruction.operand(1).type().size() : -1;
            case MEMCOPY, MEMSET ->
                instruction.operand(2).isIntegerConstant()
                        ? instruction.operand(2).immediate()
                        : -1;
            default -> -1;
        };
        if (length <= 0
                || start < 0
                || start > size - length
                || !instruction.access().isPlain()) {
            escapes = true;
            return;
        }
        SlotUse use = new SlotUse(instruction, start, start + length, operand == 0 && !instruction.is(Opcode.LOAD));
        uses.add(use);
        hasScalarUse |= use.isScalar();
        hasBulkUse |= !use.isScalar();
        holdsSlotAddress |=
                instruction.is(Opcode.STORE) && usages[instruction.operand(1).id()] != null;
    }

    /** In reverse postorder of their blocks, and in order within each. */
    List<SlotUse> uses() {
        return uses;
    }

    boolean hasBulkUse() {
        return hasBulkUse;
    }

    boolean hasScalarUse() {
        return hasScalarUse;
    }

    /** Whether promoting this slot may stop another from escaping. */
    boolean holdsSlotAddress() {
        return holdsSlotAddress;
    }

    /** Whether all uses load or store one type at one offset. */
    boolean isOneVariable() {
        SlotUse first = uses.getFirst();
        for (SlotUse use : uses) {
            if (!use.isScalar() || use.start() != first.start() || use.type() != first.type()) {
                return false;
            }
        }
        return true;
    }
}
