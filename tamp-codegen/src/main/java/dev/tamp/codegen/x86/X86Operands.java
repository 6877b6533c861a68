package dev.tamp.codegen.x86;

import dev.tamp.codegen.CodegenOptions;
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
import dev.tamp.ir.Global;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Value;
import java.util.Arrays;
import java.util.List;

/** Finds the addresses, immediates and memory operands that values can become on x86-64. */
final class X86Operands {
    /** Further from its symbol, an address might leave the range that the code model promises. */
    private static final long NEAR_SYMBOL = 1 << 24;

    private static final int LARGEST_SHIFT = 3;

    private final Selection selection;
    private final boolean isPositionIndependent;

    X86Operands(Selection selection) {
        this.selection = selection;
        isPositionIndependent = selection.function().options().has(CodegenOptions.Feature.POSITION_INDEPENDENT);
    }

    /** The size that a value is computed at: narrow ones take whole 32-bit registers. */
    static int width(Value value) {
        return Math.max(value.type().size(), Integer.BYTES);
    }

    static boolean isImmediate(Value value) {
        return value.isIntegerConstant() && value.immediate() == (int) value.immediate();
    }

    /** Whether an instruction of that size can take the value straight from memory. */
    boolean isInMemory(Value value, int size) {
        return value.type().size() == size
                && (selection.canFoldLoad(value)
                        || (value.isConstant()
                                && value.type().isFloat()
                                && !value.constant().isZero()));
    }

    /** Where a value that {@linkplain #isInMemory is in memory} lies. */
    Memory location(Value value) {
        return value.isConstant() ? literal(value.constant()) : memory(value.operand(0));
    }

    Memory literal(Constant constant) {
        return Memory.of(relative(selection.function().literal(constant), 0));
    }

    /** An instruction, not yet emitted, whose last operand is the value: in memory if possible. */
    MachineInstruction reading(Form form, int size, Value value, int... others) {
        Form folded = form.memoryForm(others.length);
        if (folded != null && isInMemory(value, folded.accessSize(size))) {
            return new MachineInstruction(folded, size, others).at(location(value));
        }
        int[] operands = Arrays.copyOf(others, others.length + 1);
        operands[others.length] = selection.use(value);
        return new MachineInstruction(form, size, operands);
    }

    /** The operands of an operation, first the one that its result had better overwrite. */
    List<Value> ordered(Value operation) {
        Value left = operation.operand(0);
        Value right = operation.operand(1);
        int size = operation.type().size();
        boolean swaps = operation.opcode().isCommutative()
                && !right.isConstant()
                && (isInMemory(left, size) == isInMemory(right, size)
                        ? selection.ratherOverwrites(right, left)
                        : isInMemory(left, size));
        return swaps ? List.of(right, left) : List.of(left, right);
    }

    /** Whether code can name the symbol without the global offset table. An executable copies the data that it imports. */
    boolean isDirect(Symbol symbol) {
        MachineFunction function = selection.function();
        boolean isCopied =
                symbol instanceof Global && symbol.linkage() != Symbol.Linkage.WEAK && !function.isInSharedLibrary();
        return !symbol.isThreadLocal() && (!isPositionIndependent || isCopied || function.isInSameImage(symbol));
    }

    MachineInstruction addressOf(Symbol symbol) {
        Form form = !isDirect(symbol)
                ? X86Forms.GOT_ADDRESS
                : isPositionIndependent ? X86Forms.LEA : X86Forms.ABSOLUTE_ADDRESS;
        return new MachineInstruction(form, Long.BYTES, Register.NONE).at(relative(symbol, 0));
    }

    private static Address relative(Symbol symbol, long offset) {
        return Address.of(symbol, offset).withStyle(X86Syntax.Relative.TO_INSTRUCTION);
    }

    /** The memory at an address. */
    Memory memory(Value address) {
        return displaced(address, 0);
    }

    /** An address that equals the result of an addition. */
    Memory sum(Value addition) {
        Value right = addition.operand(1);
        return isImmediate(right) ? displaced(addition.operand(0), right.immediate()) : indexed(addition, 0);
    }

    private Memory displaced(Value value, long offset) {
        if (Math.abs(offset) >= NEAR_SYMBOL) {
            return Memory.of(selection.use(value), offset);
        }
        Displaced sum = Displaced.of(value, selection);
        Value root = sum.root();
        boolean isSum = (root.is(Opcode.PTRADD) || root.is(Opcode.ADD))
                && !root.operand(1).isConstant();
        return isSum && absorbs(root)
                ? indexed(root, offset + sum.offset())
                : based(root, Register.NONE, 0, offset + sum.offset());
    }

    /** Taking over a sum keeps two registers alive instead of one, so it must be close by or have no other use. */
    private boolean absorbs(Value sum) {
        boolean isAddress =
                !selection.current().is(Opcode.ADD) && !selection.current().is(Opcode.PTRADD);
        return !selection.isCarried(sum)
                && (selection.canFold(sum, sum.opcode())
                        || (isAddress && sum.block() == selection.current().block()));
    }

    private Memory indexed(Value addition, long offset) {
        Value left = addition.operand(0);
        Value right = addition.operand(1);
        boolean swaps = !isScaled(right)
                && !left.isFloating()
                && (isScaled(left) || right.isFloating() || selection.ratherOverwrites(right, left));
        Displaced base = Displaced.of(swaps ? right : left, selection);
        Displaced index = Displaced.of(swaps ? left : right, selection);
        long total = offset + base.offset() + index.offset();
        if (!isScaled(index.root())) {
            return based(base.root(), selection.use(index.root()), 0, total);
        }
        int shift = (int) index.root().operand(1).immediate();
        Displaced scaled = Displaced.of(index.root().operand(0), selection);
        return Math.abs(scaled.offset()) < NEAR_SYMBOL
                ? based(base.root(), selection.use(scaled.root()), shift, total + (scaled.offset() << shift))
                : based(base.root(), selection.use(index.root().operand(0)), shift, total);
    }

    private boolean isScaled(Value value) {
        return value.is(Opcode.SHL)
                && value.operand(1).isIntegerConstant()
                && Long.compareUnsigned(value.operand(1).immediate(), LARGEST_SHIFT) <= 0
                && selection.isNear(value);
    }

    private Memory based(Value base, int index, int shift, long offset) {
        FrameSlot slot = selection.frameSlot(base);
        if (slot != null && Math.abs(offset) < NEAR_SYMBOL) {
            return new Memory(Register.NONE, index, Address.of(slot, offset).withShift(shift));
        }
        if (base.is(Opcode.SYMBOL) && isDirect(base.symbol()) && Math.abs(offset) < NEAR_SYMBOL) {
            if (index == Register.NONE) {
                return Memory.of(relative(base.symbol(), offset));
            }
            if (!isPositionIndependent) {
                return new Memory(
                        Register.NONE, index, Address.of(base.symbol(), offset).withShift(shift));
            }
        }
        return new Memory(selection.use(base), index, Address.of(offset).withShift(shift));
    }
}
