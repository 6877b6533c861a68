package dev.tamp.opt.memory;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;

/** An instruction that reads or writes the bytes of a slot from {@code start} up to {@code end}. */
record SlotUse(Value instruction, long start, long end, boolean writes) {
    boolean isScalar() {
        return instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE);
    }

    /** The type that is loaded or stored. */
    Type type() {
        return writes ? instruction.operand(1).type() : instruction.type();
    }
}
