package dev.tamp.opt.edit;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.Arrays;

/** Questions about terminators and their edges. */
public final class Branches {
    private Branches() {}

    /** The edge that a branch or switch takes when its operand has this value. */
    public static Edge taken(Value terminator, long selector) {
        int index =
                terminator.is(Opcode.SWITCH) ? terminator.switchTable().successorFor(selector) : selector != 0 ? 0 : 1;
        return terminator.block().successor(index);
    }

    /** Whether it is a branch or a switch. */
    public static boolean isConditional(Value terminator) {
        return terminator.is(Opcode.BRANCH) || terminator.is(Opcode.SWITCH);
    }

    /** Whether the block holds nothing but a terminator with this opcode. */
    public static boolean isOnly(Block block, Opcode terminator) {
        return block.terminator().previous() == null && block.terminator().is(terminator);
    }

    /** Whether the block has one way in, and only branches on a condition, perhaps of a sum. */
    public static boolean holdsOnlyItsTest(Block block) {
        if (!block.terminator().is(Opcode.BRANCH)
                || block.predecessors().size() != 1
                || !block.parameters().isEmpty()) {
            return false;
        }
        Value condition = block.terminator().operand(0);
        for (Value instruction = block.terminator().previous();
                instruction != null;
                instruction = instruction.previous()) {
            if (instruction != condition
                    && !(instruction.is(Opcode.ADD)
                            && instruction.next() == condition
                            && condition.operand(0) == instruction)) {
                return false;
            }
        }
        return true;
    }

    /** Whether an edge that closes a cycle enters the block. */
    public static boolean headsCycle(Block block, BlockOrder order) {
        for (Edge edge : block.predecessors()) {
            if (order.indexOf(edge.from()) >= order.indexOf(block)) {
                return true;
            }
        }
        return false;
    }

    /** Whether two edges go to one block with the same arguments. */
    public static boolean areAlike(Edge first, Edge second) {
        return first.to() == second.to() && Arrays.equals(first.arguments(), second.arguments());
    }

    /** What a value is on arrival by an edge: the argument, if it is a parameter of the edge's target. */
    public static Value onEdge(Value value, Edge edge) {
        return value.is(Opcode.PARAMETER) && value.block() == edge.to()
                ? edge.argument((int) value.immediate())
                : value;
    }

    /** A block whose end runs exactly when the edge is taken. It splits the edge unless that is a jump. */
    public static Block blockOn(Edge edge) {
        return edge.from().terminator().is(Opcode.JUMP) ? edge.from() : edge.split();
    }
}
