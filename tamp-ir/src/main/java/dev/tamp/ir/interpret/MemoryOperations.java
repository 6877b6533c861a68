package dev.tamp.ir.interpret;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;

/** Runs the instructions that have an {@link dev.tamp.ir.Access}. There is one thread, so orderings do not matter. */
final class MemoryOperations {
    private MemoryOperations() {}

    static void run(Frame frame, Bits[] operands, Memory memory) {
        Value instruction = frame.current;
        switch (instruction.opcode()) {
            case FENCE, PREFETCH -> {}
            case LOAD -> frame.set(instruction, memory.load(instruction.type(), address(instruction, operands[0])));
            case STORE -> memory.store(address(instruction, operands[0]), operands[1]);
            case MEMSET -> memory.fill(address(instruction, operands[0]), operands[1], count(operands));
            case MEMCOPY ->
                memory.copy(address(instruction, operands[0]), address(instruction, operands[1]), count(operands));
            case MEMMOVE ->
                memory.move(address(instruction, operands[0]), address(instruction, operands[1]), count(operands));
            default -> {
                long address = address(instruction, operands[0]);
                Bits old = memory.load(instruction.type(), address);
                memory.store(address, updated(instruction.opcode(), old, operands));
                frame.set(instruction, old);
            }
        }
        frame.advance();
    }

    private static long address(Value instruction, Bits operand) {
        long address = operand.unsigned("the address");
        if (address % instruction.access().alignment() != 0) {
            throw Halt.undefined(
                    "the address is not aligned to " + instruction.access().alignment());
        }
        return address;
    }

    private static long count(Bits[] operands) {
        return operands[2].unsigned("the byte count");
    }

    private static Bits updated(Opcode opcode, Bits old, Bits[] operands) {
        if (opcode == Opcode.ATOMIC_EXCHANGE) {
            return operands[1];
        }
        if (!old.isKnown() || !operands[1].isKnown()) {
            return Bits.poison(old.value());
        }
        if (opcode == Opcode.COMPARE_EXCHANGE) {
            return old.value().equals(operands[1].value()) ? operands[2] : old;
        }
        Opcode operation = switch (opcode) {
            case ATOMIC_ADD -> Opcode.ADD;
            case ATOMIC_SUB -> Opcode.SUB;
            case ATOMIC_OR -> Opcode.OR;
            case ATOMIC_XOR -> Opcode.XOR;
            case ATOMIC_AND, ATOMIC_NAND -> Opcode.AND;
            default -> throw new IllegalArgumentException(opcode + " does not update memory");
        };
        Constant result = Bits.apply(operation, old.value(), operands[1].value());
        return Bits.of(
                opcode == Opcode.ATOMIC_NAND ? Bits.apply(Opcode.XOR, result, Constant.of(old.type(), -1)) : result);
    }
}
