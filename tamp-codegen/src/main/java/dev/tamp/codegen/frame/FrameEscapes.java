package dev.tamp.codegen.frame;

import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.Arrays;

/** Tells how a function's IR uses the addresses in its own frame. */
public final class FrameEscapes {
    private FrameEscapes() {}

    /** Whether such an address is used for anything but loading and storing through it. */
    public static boolean givesAddressAway(Function function) {
        return exposes(function, true);
    }

    /** Whether it gives such an address away or adds to it an offset that is only known at run time. */
    static boolean mayOverrun(Function function) {
        return exposes(function, false);
    }

    private static boolean exposes(Function function, boolean allowsIndexing) {
        for (Block block : function.blocks()) {
            for (Value instruction : block) {
                if (instruction.is(Opcode.STACK_ALLOCATE) || instruction.is(Opcode.FRAME_ADDRESS)) {
                    return true;
                }
                boolean onlyAddresses = instruction.is(Opcode.LOAD)
                        || instruction.is(Opcode.STORE)
                        || (instruction.is(Opcode.PTRADD)
                                && (allowsIndexing || instruction.operand(1).isConstant()));
                for (int i = onlyAddresses ? 1 : 0; i < instruction.operandCount(); i++) {
                    if (isInFrame(instruction.operand(i))) {
                        return true;
                    }
                }
            }
            for (Edge edge : block.successors()) {
                if (Arrays.stream(edge.arguments()).anyMatch(FrameEscapes::isInFrame)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isInFrame(Value address) {
        Value root = address;
        while (root.is(Opcode.PTRADD)) {
            root = root.operand(0);
        }
        return root.is(Opcode.SLOT) || root.is(Opcode.INCOMING_ARGUMENTS);
    }
}
