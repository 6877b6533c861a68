package dev.tamp.opt.analysis;

import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** Bounds on the number of bytes from an address to the end of the object that it points into. */
public record ObjectSize(long least, long most) {
    /** The bounds for an address, or null if its object is not known. */
    public static @Nullable ObjectSize of(Value address) {
        Address split = Address.of(address);
        Value origin = Address.origin(address);
        long size = sizeOf(origin);
        if (size < 0) {
            return null;
        }
        if (origin != split.base()) {
            return new ObjectSize(0, size);
        }
        long left = split.offset() < 0 ? 0 : Math.max(0, size - split.offset());
        return new ObjectSize(left, left);
    }

    public boolean isExact() {
        return least == most;
    }

    /** The size of the object that starts at {@code origin}; negative if it is not known. */
    private static long sizeOf(Value origin) {
        return switch (origin.opcode()) {
            case SLOT -> origin.slot().size();
            case SYMBOL -> origin.detail() instanceof Global global && hasFinalSize(global) ? global.size() : -1;
            case STACK_ALLOCATE -> constantOperand(origin, 0);
            case CALL -> allocatedBy(origin);
            default -> -1;
        };
    }

    /** The linker may put a larger object in place of a weak or common one, and a section may be read as one array. */
    private static boolean hasFinalSize(Global global) {
        return global.isDefined()
                && global.section() == null
                && (global.isLocal() || global.linkage() == Symbol.Linkage.EXTERNAL);
    }

    private static long allocatedBy(Value call) {
        Function callee = call.directCallee();
        if (callee == null || !callee.has(Function.Attribute.LIBRARY)) {
            return -1;
        }
        return switch (callee.name()) {
            case "malloc" -> constantOperand(call, 1);
            case "realloc", "aligned_alloc" -> constantOperand(call, 2);
            case "calloc" -> {
                long count = constantOperand(call, 1);
                long each = constantOperand(call, 2);
                yield count < 0 || each < 0 || Math.multiplyHigh(count, each) != 0 ? -1 : count * each;
            }
            default -> -1;
        };
    }

    private static long constantOperand(Value instruction, int index) {
        return index < instruction.operandCount() && instruction.operand(index).isIntegerConstant()
                ? instruction.operand(index).immediate()
                : -1;
    }
}
