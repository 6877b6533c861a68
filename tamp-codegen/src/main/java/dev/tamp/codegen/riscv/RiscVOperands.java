package dev.tamp.codegen.riscv;

import static dev.tamp.codegen.riscv.RiscVRegisters.ZERO;

import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.FrameSlot;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Memory;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.select.Displaced;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** Finds the registers, immediates and addresses that values can become on RISC-V. */
final class RiscVOperands {
    /** A longer constant is loaded from memory. */
    static final int MOST_CONSTANT_STEPS = 4;

    /** Further from its symbol, an address might leave the range that the code model promises. */
    private static final long NEAR_SYMBOL = 1 << 24;

    private final Selection selection;
    private final MachineFunction function;
    private final Type word;

    RiscVOperands(Selection selection) {
        this.selection = selection;
        function = selection.function();
        word = function.source().target().pointerType();
    }

    /** The bytes of a register. */
    int word() {
        return word.size();
    }

    static boolean isImmediate(Value value) {
        return value.isIntegerConstant() && RiscVConstants.fits(value.immediate());
    }

    /** The register that holds a value, which for zero is always there. */
    int use(Value value) {
        return value.isConstant(0) ? ZERO : selection.use(value);
    }

    int use(long number) {
        return number == 0 ? ZERO : selection.invariant(constant(number), word);
    }

    int temporary() {
        return selection.temporary(word);
    }

    /** Emits an operation with an immediate on a whole register, and returns {@code result}. */
    int emit(RiscVForms.Binary forms, int result, int source, long immediate) {
        selection.emit(forms.immediate(), word(), result, source).immediate(immediate);
        return result;
    }

    MachineInstruction constant(long number) {
        int steps = RiscVConstants.cost(number);
        if (steps > MOST_CONSTANT_STEPS) {
            return literal(RiscVForms.LITERAL, Constant.of(Type.I64, number));
        }
        return new MachineInstruction(RiscVForms.CONSTANT, word(), Register.NONE).immediate(number);
    }

    MachineInstruction literal(Form load, Constant constant) {
        return new MachineInstruction(load, constant.type().size(), Register.NONE)
                .at(Address.of(function.literal(constant), 0));
    }

    /** Whether code can name the symbol without the global offset table or the thread pointer. */
    private boolean isDirect(Symbol symbol) {
        return !symbol.isThreadLocal()
                && (!RiscVSyntax.isPositionIndependent(function) || function.isInSameImage(symbol));
    }

    /** The instruction that gives a symbol's address; null if that takes a call. */
    @Nullable
    MachineInstruction addressOf(Symbol symbol) {
        if (isDirect(symbol)) {
            return directAddress(symbol, 0);
        }
        if (!symbol.isThreadLocal()) {
            return invariant(RiscVForms.GOT_ADDRESS, Address.of(symbol, 0));
        }
        if (function.isInSharedLibrary()) {
            return null;
        }
        boolean isOwn = function.isInSameImage(symbol)
                || !function.source().target().triple().isLinux();
        return invariant(
                isOwn ? RiscVForms.THREAD_LOCAL_ADDRESS : RiscVForms.IMPORTED_THREAD_LOCAL_ADDRESS,
                Address.of(symbol, 0));
    }

    MachineInstruction directAddress(Symbol symbol, long offset) {
        Form form = RiscVSyntax.isRelative(function) ? RiscVForms.RELATIVE_ADDRESS : RiscVForms.ABSOLUTE_ADDRESS;
        return invariant(form, Address.of(symbol, offset));
    }

    /** The one instruction that gives an address in the frame or near a symbol, if the sum is one. */
    @Nullable
    MachineInstruction fixedAddress(Value root, long offset) {
        if (offset <= -NEAR_SYMBOL || offset >= NEAR_SYMBOL) {
            return null;
        }
        FrameSlot slot = selection.frameSlot(root);
        if (slot != null) {
            return invariant(RiscVForms.FRAME_ADDRESS, Address.of(slot, offset));
        }
        return root.is(Opcode.SYMBOL) && isDirect(root.symbol()) ? directAddress(root.symbol(), offset) : null;
    }

    private MachineInstruction invariant(Form form, Address address) {
        return new MachineInstruction(form, word(), Register.NONE).at(address);
    }

    /** The memory at an address. */
    Memory memory(Value address) {
        Displaced sum = Displaced.of(address, selection);
        Value root = sum.root();
        if (root.isIntegerConstant()) {
            long absolute = word.wrap(root.immediate() + sum.offset());
            long low = RiscVConstants.lowPart(absolute);
            return Memory.of(use(word.wrap(absolute - low)), low);
        }
        MachineInstruction fixed = root.isFloating() ? fixedAddress(root, sum.offset()) : null;
        if (fixed != null && fixed.slot() != null) {
            return fixed.memory();
        }
        long low = RiscVConstants.lowPart(sum.offset());
        long high = sum.offset() - low;
        if (high == 0) {
            return Memory.of(selection.use(root), low);
        }
        if (fixed != null) {
            return Memory.of(selection.invariant(directAddress(root.symbol(), high), word), low);
        }
        if (isImmediate(address.operand(1))) {
            return Memory.of(
                    selection.use(address.operand(0)), address.operand(1).immediate());
        }
        if (!selection.canFold(address, address.opcode())) {
            return Memory.of(selection.use(address), 0);
        }
        int base = temporary();
        selection.emit(RiscVForms.ADD.register(), word(), base, use(high), selection.use(root));
        return Memory.of(base, low);
    }
}
