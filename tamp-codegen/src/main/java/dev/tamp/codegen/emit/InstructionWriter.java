package dev.tamp.codegen.emit;

import dev.tamp.codegen.machine.FrameSlot;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Template;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the instructions of one function by filling in their {@link Template}s. */
public final class InstructionWriter {
    /** Keeps the numbers that inline assembly asks for distinct between functions. */
    private static final long UNIQUE_NUMBERS = 1_000_000;

    private final Assembly assembly;
    private final MachineFunction function;
    private final Syntax syntax;
    private final int functionNumber;
    private @Nullable MachineBlock target;
    private @Nullable MachineInstruction latest;
    private int written;

    /** The number tells this function's local labels from those of the others in its file. */
    InstructionWriter(Assembly assembly, MachineFunction function, int functionNumber) {
        this.assembly = assembly;
        this.function = function;
        this.functionNumber = functionNumber;
        syntax = function.machine().syntax();
    }

    public Assembly assembly() {
        return assembly;
    }

    public MachineFunction function() {
        return function;
    }

    /** The instruction that was written last, whose form tells what kind of jump table follows. */
    public MachineInstruction latest() {
        return Objects.requireNonNull(latest);
    }

    public Assembly label(MachineBlock block) {
        return assembly.text(".LB").number(functionNumber).text('_').number(block.id());
    }

    /** Writes the label that the current instruction goes to. */
    public Assembly target() {
        return label(Objects.requireNonNull(target));
    }

    public Assembly register(int register, int size) {
        return register(register, size, Template.Operand.PLAIN);
    }

    public Assembly register(int register, int size, char view) {
        return Register.isVirtual(register)
                ? assembly.text('v').number(register)
                : assembly.text(syntax.register(register, size, view));
    }

    /** Writes a jump or branch to a block. */
    void write(MachineInstruction instruction, MachineBlock to) {
        target = to;
        write(instruction);
    }

    void write(MachineInstruction instruction) {
        assembly.text('\t');
        List<Template.Part> parts = instruction.form().template().parts();
        for (int i = 0; i < parts.size(); i++) {
            Template.Part part = parts.get(i);
            if (part instanceof Template.Text text) {
                assembly.text(text.text());
            } else if (part instanceof Template.Operand operand) {
                int size = operand.size() == Template.Operand.INSTRUCTION_SIZE ? instruction.size() : operand.size();
                register(instruction.register(operand.index()), size, operand.view());
            } else {
                fill(instruction, ((Template.Hole) part).letter());
            }
        }
        assembly.end();
        latest = instruction;
        written++;
    }

    private void fill(MachineInstruction instruction, char letter) {
        switch (letter) {
            case 'a' -> address(instruction);
            case 'i' -> assembly.number(instruction.immediate());
            case 't' -> target();
            case 'y' ->
                assembly.symbol(
                        Objects.requireNonNull(instruction.address().symbol()),
                        instruction.address().offset());
            case '=' -> assembly.number(functionNumber * UNIQUE_NUMBERS + written);
            default -> syntax.hole(this, instruction, letter);
        }
    }

    private void address(MachineInstruction instruction) {
        FrameSlot slot = instruction.slot();
        if (slot == null || instruction.base() != Register.NONE) {
            syntax.address(this, instruction);
            return;
        }
        assembly.text("[slot").number(slot.id()).addend(instruction.address().offset());
        if (instruction.index() != Register.NONE) {
            assembly.text('+');
            register(instruction.index(), function.source().target().pointerSize());
            assembly.text('*').number(1L << instruction.address().shift());
        }
        assembly.text(']');
    }
}
