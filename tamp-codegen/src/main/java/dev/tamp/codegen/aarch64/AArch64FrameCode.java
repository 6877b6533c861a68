package dev.tamp.codegen.aarch64;

import static dev.tamp.codegen.aarch64.AArch64Registers.FP;
import static dev.tamp.codegen.aarch64.AArch64Registers.LR;
import static dev.tamp.codegen.aarch64.AArch64Registers.SP;
import static dev.tamp.codegen.aarch64.AArch64Registers.WORD;
import static dev.tamp.codegen.aarch64.AArch64Registers.X16;

import dev.tamp.codegen.frame.FarOffsets;
import dev.tamp.codegen.machine.AccessForms;
import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Frame;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Memory;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Unwind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Frames on AArch64. The saved registers lie below the locals, so that the store of the first two makes the whole of a
 * small frame. Only where arguments must be at the bottom do they lie above.
 */
final class AArch64FrameCode implements FarOffsets {
    private static final int STACK_ALIGNMENT = 16;

    private final MachineFunction function;
    private final AccessForms forms;

    AArch64FrameCode(MachineFunction function, AccessForms forms) {
        this.function = function;
        this.forms = forms;
    }

    private boolean savesAboveLocals() {
        return function.outgoingArguments().size() > 0;
    }

    /** From the lowest address up. The frame pointer and the link register come first, as a record of the frame. */
    private static int[] saved(Frame frame) {
        long all = savedSet(frame);
        long record = all & Register.setOf(FP, LR);
        int[] order = Arrays.copyOf(Register.members(record), Long.bitCount(all));
        System.arraycopy(
                Register.members(all & ~record), 0, order, Long.bitCount(record), Long.bitCount(all & ~record));
        return order;
    }

    private static long savedSet(Frame frame) {
        return frame.savedRegisters() | (frame.usesFramePointer() ? Register.bit(LR) : 0);
    }

    /** The distance from the frame's top to the lowest saved register. */
    @Override
    public long framePointerDepth(Frame frame) {
        long above = savesAboveLocals() ? frame.variadicBytes() : localsDepth(frame);
        return Frame.roundUp(above + (long) WORD * Long.bitCount(savedSet(frame)), STACK_ALIGNMENT);
    }

    @Override
    public long localsDepth(Frame frame) {
        return savesAboveLocals()
                ? Frame.roundUp(framePointerDepth(frame) + frame.localBytes(), STACK_ALIGNMENT)
                : Frame.roundUp(frame.variadicBytes() + frame.localBytes(), frame.localAlignment());
    }

    @Override
    public long stackDepth(Frame frame) {
        return Math.max(framePointerDepth(frame), localsDepth(frame));
    }

    /** The stores or loads of the saved registers, in pairs where possible, while the stack pointer is at the lowest. */
    private List<MachineInstruction> transfers(Frame frame, boolean restores) {
        List<MachineInstruction> transfers = new ArrayList<>();
        int[] saved = saved(frame);
        MachineInstruction single = null;
        for (int i = 0; i < saved.length; i++) {
            Bank bank = function.bankOf(saved[i]);
            MachineInstruction next = (restores
                            ? AArch64Accesses.load(bank, WORD, saved[i])
                            : AArch64Accesses.store(bank, WORD, saved[i]))
                    .at(Memory.of(SP, (long) i * WORD));
            MachineInstruction pair = single == null ? null : forms.pair(single, next);
            if (pair == null) {
                transfers.add(next);
            } else {
                transfers.set(transfers.size() - 1, pair);
            }
            single = pair == null ? next : null;
        }
        return transfers;
    }

    /** Lets the first transfer move the stack pointer, if it can. */
    private boolean absorbStep(List<MachineInstruction> transfers, long step) {
        MachineInstruction both =
                transfers.isEmpty() ? null : forms.withWriteBack(transfers.getFirst(), step, step < 0);
        if (both != null) {
            transfers.set(0, both);
        }
        return both != null;
    }

    @Override
    public void prologue(Frame frame, List<MachineInstruction> code) {
        long depth = framePointerDepth(frame);
        List<MachineInstruction> stores = transfers(frame, false);
        if (absorbStep(stores, -depth)) {
            code.add(stores.removeFirst());
            code.add(Unwind.top(SP, WORD, depth));
        } else {
            moveStackPointer(0, depth, true, code);
        }
        code.addAll(stores);
        describeSaved(frame, true, code);
        if (frame.usesFramePointer()) {
            code.add(new MachineInstruction(AArch64Forms.MOV, WORD, FP, SP));
            code.add(Unwind.top(FP, WORD, depth));
        }
        moveStackPointer(depth, stackDepth(frame), !frame.usesFramePointer(), code);
    }

    @Override
    public void epilogue(Frame frame, List<MachineInstruction> code) {
        long depth = framePointerDepth(frame);
        if (frame.usesFramePointer()) {
            code.add(new MachineInstruction(AArch64Forms.MOV, WORD, SP, FP));
            code.add(Unwind.top(SP, WORD, depth));
        } else {
            moveStackPointer(stackDepth(frame), depth, true, code);
        }
        List<MachineInstruction> loads = transfers(frame, true);
        boolean releases = absorbStep(loads, depth);
        code.addAll(loads.reversed());
        describeSaved(frame, false, code);
        if (releases) {
            code.add(Unwind.top(SP, WORD, 0));
        } else {
            moveStackPointer(depth, 0, true, code);
        }
    }

    private static void moveStackPointer(
            long fromDepth, long toDepth, boolean isDescribed, List<MachineInstruction> code) {
        long depth = fromDepth;
        for (MachineInstruction step : additions(SP, SP, fromDepth - toDepth)) {
            code.add(step);
            if (isDescribed && step.register(0) == SP) {
                depth = step.registerCount() == 2
                        ? depth + Long.signum(toDepth - fromDepth) * step.immediate()
                        : toDepth;
                code.add(Unwind.top(SP, WORD, depth));
            }
        }
    }

    @Override
    public void describe(Frame frame, boolean framed, List<MachineInstruction> code) {
        code.add(
                framed && frame.usesFramePointer()
                        ? Unwind.top(FP, WORD, framePointerDepth(frame))
                        : Unwind.top(SP, WORD, framed ? stackDepth(frame) : 0));
        describeSaved(frame, framed, code);
    }

    private void describeSaved(Frame frame, boolean areSaved, List<MachineInstruction> code) {
        long depth = framePointerDepth(frame);
        for (int register : saved(frame)) {
            code.add(areSaved ? Unwind.saved(register, WORD, depth) : Unwind.restored(register, WORD));
            depth -= WORD;
        }
    }

    @Override
    public void reach(MachineInstruction instruction, List<MachineInstruction> code) {
        if (instruction.is(AArch64Forms.SLOT_ADDRESS) || instruction.is(AArch64Forms.ALLOCATED_ADDRESS)) {
            addConstant(
                    instruction.register(0),
                    instruction.base(),
                    instruction.address().offset(),
                    code);
        } else {
            FarOffsets.super.reach(instruction, code);
        }
    }

    @Override
    public long nearPart(MachineInstruction instruction, long offset) {
        return AArch64Immediates.nearPart(offset, instruction.accessSize());
    }

    @Override
    public int scratchFor(MachineInstruction instruction) {
        return X16;
    }

    @Override
    public void addConstant(int destination, int base, long amount, List<MachineInstruction> code) {
        code.addAll(additions(destination, base, amount));
    }

    /** Adds any constant, through the scratch register if it is huge. Both registers may be the stack pointer. */
    private static List<MachineInstruction> additions(int destination, int source, long addend) {
        if (addend == 0) {
            return destination == source
                    ? List.of()
                    : List.of(new MachineInstruction(AArch64Forms.MOV, WORD, destination, source));
        }
        if (AArch64Immediates.isArithmetic(addend)) {
            return List.of(AArch64Forms.addition(WORD, destination, source, addend));
        }
        if (Math.abs(addend) > AArch64Immediates.TWO_FIELDS) {
            return List.of(
                    AArch64Forms.constant(X16, WORD, addend),
                    new MachineInstruction(AArch64Forms.ADD.shifted(), WORD, destination, source, X16));
        }
        long low = addend % (AArch64Immediates.FIELD + 1);
        return List.of(
                AArch64Forms.addition(WORD, destination, source, addend - low),
                AArch64Forms.addition(WORD, destination, destination, low));
    }
}
