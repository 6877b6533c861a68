package dev.tamp.opt.memory;

import dev.tamp.ir.Access;
import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Target;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.edit.Bytes;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;

/** Turns a copy or fill of a few bytes into loads and stores, which other passes can forward and remove. */
public final class ExpandCopies {
    public static final Pass<Function> PASS = Pass.optimization(
                    "expand-copies", "Turns small copies and fills into loads and stores")
            .obligation("The size is constant, the access is plain, and ranges that may overlap are read in one load.")
            .preserves(Analyses.CONTROL_FLOW)
            .runs(ExpandCopies::run);

    private ExpandCopies() {}

    private static boolean run(Function function, PassContext context) {
        boolean changed = false;
        Builder builder = new Builder(function);
        for (Block block : function.blocks()) {
            for (Value instruction : block) {
                boolean isBulk = instruction.is(Opcode.MEMCOPY)
                        || instruction.is(Opcode.MEMMOVE)
                        || instruction.is(Opcode.MEMSET);
                if (isBulk
                        && instruction.operand(2).isIntegerConstant()
                        && instruction.access().isPlain()) {
                    changed |= expand(builder.before(instruction), instruction);
                }
            }
        }
        return changed;
    }

    /** Longer ones are left whole: the back end moves them through its widest registers. */
    private static boolean expand(Builder builder, Value bulk) {
        long size = bulk.operand(2).immediate();
        Target target = builder.function().target();
        if (size != 0) {
            if (size < 0 || size > target.pointerSize() || Long.bitCount(size) != 1) {
                return false;
            }
            transfer(builder, bulk, 0, Type.integerOfSize((int) size));
        }
        bulk.remove();
        return true;
    }

    /** Does the part of a copy or fill that a value of {@code type} at {@code offset} covers. */
    static void transfer(Builder builder, Value bulk, long offset, Type type) {
        Access access = bulk.access().atOffset(offset);
        Value value = bulk.is(Opcode.MEMSET)
                ? Bytes.repeat(builder, bulk.operand(1), type)
                : builder.load(type, builder.offset(bulk.operand(1), offset), access);
        builder.store(builder.offset(bulk.operand(0), offset), value, access);
    }
}
