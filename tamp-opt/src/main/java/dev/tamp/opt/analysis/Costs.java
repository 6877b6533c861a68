package dev.tamp.opt.analysis;

import dev.tamp.ir.Block;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.List;

/** Rough sizes of code, in machine instructions. */
public final class Costs {
    /** More than any budget: the size of what cannot be duplicated. */
    public static final int PROHIBITIVE = 1 << 20;

    private Costs() {}

    /** Whether the instruction usually vanishes into a neighbour: an address, an extending load, a fall-through. */
    public static boolean isFree(Value instruction) {
        return switch (instruction.opcode()) {
            case PTRADD -> instruction.operand(1).isConstant();
            case ZEXT, SEXT -> instruction.operand(0).is(Opcode.LOAD);
            case TRUNC, JUMP, RETURN, UNREACHABLE, RESULT -> true;
            default -> false;
        };
    }

    /** As {@link #ofCopy(Block, int)}, for several blocks together. */
    public static int ofCopy(List<Block> blocks, int limit) {
        int cost = 0;
        for (int i = 0; i < blocks.size() && cost <= limit; i++) {
            cost += ofCopy(blocks.get(i), limit);
        }
        return cost;
    }

    /** What a copy of the block adds, if that is at most {@code limit}, and otherwise some greater number. */
    public static int ofCopy(Block block, int limit) {
        int cost = 0;
        for (Value instruction = block.first();
                instruction != null && cost <= limit;
                instruction = instruction.next()) {
            if (instruction.is(Opcode.ASM) || instruction.is(Opcode.INDIRECT_JUMP)) {
                // Assembly may define labels, and the one indirect jump places them.
                return PROHIBITIVE;
            }
            cost += switch (instruction.opcode()) {
                case CALL, MEMCOPY, MEMMOVE, MEMSET -> instruction.operandCount() + 2;
                case SWITCH -> block.successors().size();
                default -> isFree(instruction) ? 0 : 1;
            };
        }
        return cost;
    }
}
