package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.R7;
import static dev.tamp.codegen.arm.ArmRegisters.SP;
import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Unwind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads the call-frame directives, which on ARM only debuggers use, off the finished code. By then pops have merged
 * with returns and moved into IT blocks, which directives between them would have prevented.
 *
 * <p>A conditional instruction changes nothing here: one that moves the stack pointer leads to a conditional exit.
 */
final class ArmCallFrames {
    /** The frame's top lies {@code depth} above {@code base}; each saved register lies so far below the top. */
    private record State(int base, long depth, Map<Integer, Long> saved) {
        State lowered(long bytes) {
            return new State(base, depth + bytes, saved);
        }
    }

    private static final State AT_ENTRY = new State(SP, 0, Map.of());

    private final MachineFunction function;

    private ArmCallFrames(MachineFunction function) {
        this.function = function;
    }

    static void describe(MachineFunction function) {
        new ArmCallFrames(function).describe();
    }

    private void describe() {
        @Nullable State[] entered = statesOnEntry();
        State state = AT_ENTRY;
        for (MachineBlock block : function.blocks()) {
            List<MachineInstruction> code = new ArrayList<>();
            if (entered[block.id()] instanceof State start) {
                state = change(state, start, code);
            }
            for (MachineInstruction instruction : block.instructions()) {
                code.add(instruction);
                state = change(state, after(state, instruction), code);
            }
            block.setInstructions(code);
        }
    }

    private @Nullable State[] statesOnEntry() {
        @Nullable State[] entered = new State[function.blockCount()];
        entered[function.entry().id()] = AT_ENTRY;
        Deque<Map.Entry<MachineBlock, State>> pending =
                new ArrayDeque<>(List.of(Map.entry(function.entry(), AT_ENTRY)));
        while (!pending.isEmpty()) {
            MachineBlock block = pending.element().getKey();
            State state = pending.remove().getValue();
            for (MachineInstruction instruction : block.instructions()) {
                state = after(state, instruction);
            }
            for (MachineBlock.Successor successor : block.successors()) {
                if (entered[successor.block().id()] == null) {
                    entered[successor.block().id()] = state;
                    pending.add(Map.entry(successor.block(), state));
                }
            }
        }
        return entered;
    }

    private State after(State state, MachineInstruction instruction) {
        if (instruction.is(ThumbForms.MOV) && function.frame().usesFramePointer()) {
            boolean isSwitch =
                    instruction.register(1) == state.base && instruction.register(0) == (state.base == SP ? R7 : SP);
            return isSwitch ? new State(instruction.register(0), state.depth, state.saved) : state;
        }
        if (state.base != SP) {
            return state;
        }
        if (instruction.is(ThumbForms.PUSH) || instruction.is(VfpForms.PUSH)) {
            return pushed(state, instruction.immediate(), instruction.is(VfpForms.PUSH) ? Double.BYTES : WORD);
        }
        if (instruction.is(ThumbForms.POP) || instruction.is(VfpForms.POP)) {
            int size = instruction.is(VfpForms.POP) ? Double.BYTES : WORD;
            long depth = state.depth - (long) size * Long.bitCount(instruction.immediate());
            Map<Integer, Long> saved = new TreeMap<>(state.saved);
            saved.values().removeIf(place -> place > depth);
            return new State(SP, depth, saved);
        }
        boolean adds = instruction.is(ThumbForms.ADD.immediate()) || instruction.is(ThumbForms.ADDW);
        boolean subtracts = instruction.is(ThumbForms.SUB.immediate()) || instruction.is(ThumbForms.SUBW);
        return (adds || subtracts) && instruction.register(0) == SP
                ? state.lowered(adds ? -instruction.immediate() : instruction.immediate())
                : state;
    }

    private static State pushed(State state, long registers, int size) {
        long depth = state.depth + (long) size * Long.bitCount(registers);
        long preserved = ArmRegisters.FILE.calleeSaved() | Register.bit(ArmRegisters.LR);
        Map<Integer, Long> saved = new TreeMap<>(state.saved);
        long place = depth;
        for (int register : Register.members(registers)) {
            if ((preserved & Register.bit(register)) != 0) {
                saved.putIfAbsent(register, place);
            }
            place -= size;
        }
        return new State(SP, depth, saved);
    }

    /** Appends the directives that lead from one state to the other, which it returns. */
    private static State change(State from, State to, List<MachineInstruction> code) {
        if (from.base != to.base || from.depth != to.depth) {
            code.add(Unwind.top(to.base, WORD, to.depth));
        }
        if (!from.saved.equals(to.saved)) {
            for (int register : from.saved.keySet()) {
                if (!to.saved.containsKey(register)) {
                    code.add(Unwind.restored(register, Double.BYTES));
                }
            }
            to.saved.forEach((register, place) -> {
                if (!place.equals(from.saved.get(register))) {
                    code.add(Unwind.saved(register, Double.BYTES, place));
                }
            });
        }
        return to;
    }
}
