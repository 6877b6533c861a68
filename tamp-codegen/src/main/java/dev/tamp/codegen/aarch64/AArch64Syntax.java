package dev.tamp.codegen.aarch64;

import static dev.tamp.codegen.aarch64.AArch64Registers.WORD;

import dev.tamp.codegen.aarch64.AArch64Accesses.Mode;
import dev.tamp.codegen.emit.Assembly;
import dev.tamp.codegen.emit.InstructionWriter;
import dev.tamp.codegen.emit.Syntax;
import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.CodeSizes;
import dev.tamp.codegen.machine.Condition;
import dev.tamp.codegen.machine.Frame;
import dev.tamp.codegen.machine.JumpTable;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.select.FlagTests;
import dev.tamp.ir.Symbol;
import java.util.List;

/** The text of AArch64's operands and tables, and how many bytes it assembles to. */
final class AArch64Syntax implements Syntax, CodeSizes {
    /** The view of a floating-point register as a vector. */
    static final char VECTOR = 'v';

    private static final int LOOP_ALIGNMENT = 8;

    @Override
    public String register(int register, int size, char view) {
        return view == VECTOR
                ? AArch64Registers.name(register, WORD).replace('d', VECTOR)
                : AArch64Registers.name(register, size);
    }

    @Override
    public void address(InstructionWriter out, MachineInstruction instruction) {
        Assembly text = out.assembly().text('[');
        Address address = instruction.address();
        Address.Style style = address.style();
        out.register(instruction.base(), WORD);
        if (style == Mode.STEP_AFTER) {
            text.text("], ").number(address.offset());
            return;
        }
        if (address.symbol() != null) {
            text.text(", :lo12:").symbol(address.symbol(), address.offset());
        } else if (instruction.index() != Register.NONE) {
            Modifier modifier = style == Mode.SIGNED_WORD_INDEX
                    ? Modifier.SXTW
                    : style == Mode.UNSIGNED_WORD_INDEX ? Modifier.UXTW : Modifier.LSL;
            text.text(", ");
            out.register(instruction.index(), modifier == Modifier.LSL ? WORD : Integer.BYTES);
            Modifier.write(text, modifier.by(address.shift()));
        } else if (address.offset() != 0) {
            text.text(", ").number(address.offset());
        }
        text.text(style == Mode.STEP_BEFORE ? "]!" : "]");
    }

    @Override
    public void hole(InstructionWriter out, MachineInstruction instruction, char letter) {
        Assembly text = out.assembly();
        long immediate = instruction.immediate();
        int size = instruction.size();
        switch (letter) {
            case 'c' -> text.text(FlagTests.suffix(instruction.condition()));
            case 'n' -> text.text(instruction.condition() == Condition.EQUAL ? "" : "n");
            case 'o' -> Modifier.write(text, immediate);
            case 'p' -> text.number(immediate >> Byte.SIZE).text(", ").number(Byte.toUnsignedInt((byte) immediate));
            case 's' -> text.text(size == 1 ? "b" : size == Short.BYTES ? "h" : "");
            case 'z' -> text.text(size == 1 ? ", uxtb" : size == Short.BYTES ? ", uxth" : "");
            case 'k' ->
                constant(
                        out,
                        instruction.is(AArch64Forms.CONSTANT) ? instruction.register(0) : AArch64Registers.X17,
                        size,
                        immediate);
            case 'x' -> out.register(AArch64Registers.X17, size);
            case 'f' -> text.text(Double.toString(Double.longBitsToDouble(immediate)));
            default -> throw new IllegalArgumentException("no hole is called " + letter);
        }
    }

    private static void constant(InstructionWriter out, int register, int size, long value) {
        long seed = AArch64Immediates.seed(value, size);
        Assembly text = out.assembly().number(size == WORD ? seed : (int) seed);
        for (int shift = 0; shift < size * Byte.SIZE; shift += Short.SIZE) {
            if (AArch64Immediates.chunk(seed ^ value, shift) != 0) {
                text.text("\n\tmovk ");
                out.register(register, size).text(", ").number(AArch64Immediates.chunk(value, shift));
                Modifier.write(text, Modifier.LSL.by(shift));
            }
        }
    }

    @Override
    public void startFunction(Assembly out, MachineFunction function) {
        out.text(function.level().favorsSize() ? "\t.p2align 2\n" : "\t.p2align 4\n");
    }

    @Override
    public void alignLoop(Assembly out) {
        out.directive("balign").number(LOOP_ALIGNMENT).end();
    }

    @Override
    public void jumpTable(InstructionWriter out, Symbol table, List<MachineBlock> targets) {
        if (out.latest().is(AArch64Forms.TABLE_JUMP)) {
            Syntax.super.jumpTable(out, table, targets);
            return;
        }
        int bytes = out.latest().accessSize();
        Assembly text = out.assembly().label(table);
        for (MachineBlock target : targets) {
            text.directive(bytes == 1 ? "byte" : bytes == Short.BYTES ? "2byte" : "4byte")
                    .text('(');
            out.label(target).text('-').symbol(table).text(")/4\n");
        }
        text.text("\t.p2align 2\n");
    }

    @Override
    public long of(MachineInstruction instruction) {
        boolean buildsConstant = instruction.is(AArch64Forms.CONSTANT) || instruction.is(AArch64Forms.FLOAT_BITS);
        long more = buildsConstant ? AArch64Immediates.length(instruction.immediate(), instruction.size()) - 1 : 0;
        return CodeSizes.super.of(instruction) + more * INSTRUCTION;
    }

    @Override
    public int loopPadding() {
        return LOOP_ALIGNMENT - INSTRUCTION;
    }

    @Override
    public long ofTable(MachineInstruction jump, JumpTable table) {
        return jump.is(AArch64Forms.TABLE_JUMP)
                ? 0
                : Frame.roundUp((long) jump.accessSize() * table.successors().size(), INSTRUCTION);
    }
}
