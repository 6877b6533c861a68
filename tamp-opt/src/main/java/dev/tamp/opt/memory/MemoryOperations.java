package dev.tamp.opt.memory;

import dev.tamp.ir.Block;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For each block, the instructions that touch memory, in order, as they stood when first asked for. */
final class MemoryOperations {
    private final List<@Nullable List<Value>> byBlock;

    MemoryOperations(Function function) {
        byBlock = new ArrayList<>(Collections.nCopies(function.blockCount(), null));
    }

    static boolean includes(Value instruction) {
        Opcode opcode = instruction.opcode();
        return opcode.readsMemory() || opcode.writesMemory() || opcode == Opcode.TRAP;
    }

    List<Value> of(Block block) {
        List<Value> operations = byBlock.get(block.id());
        if (operations == null) {
            operations = new ArrayList<>();
            for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (includes(instruction)) {
                    operations.add(instruction);
                }
            }
            byBlock.set(block.id(), operations);
        }
        return operations;
    }
}
