package dev.tamp.codegen.x86;

import dev.tamp.codegen.emit.Assembly;
import dev.tamp.codegen.emit.InstructionWriter;
import dev.tamp.codegen.emit.Syntax;
import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.Condition;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.ir.Symbol;
import java.util.Objects;

/** AT&amp;T syntax. */
final class X86Syntax implements Syntax {
    /** The view of a register's second byte. */
    static final char HIGH_BYTE = 'h';

    /** How a symbol in an address is reached, where it is not by its absolute value. */
    enum Relative implements Address.Style {
        TO_INSTRUCTION
    }

    @Override
    public String register(int register, int size, char view) {
        return view == HIGH_BYTE ? X86Registers.name(register, 1).replace('l', 'h') : X86Registers.name(register, size);
    }

    @Override
    public void address(InstructionWriter out, MachineInstruction instruction) {
        Assembly text = out.assembly();
        Address address = instruction.address();
        if (address.symbol() != null) {
            text.symbol(address.symbol(), address.offset());
        } else if (address.offset() != 0 || instruction.base() == Register.NONE) {
            text.number(address.offset());
        }
        if (address.style() == Relative.TO_INSTRUCTION) {
            text.text("(%rip)");
        } else if (instruction.base() != Register.NONE || instruction.index() != Register.NONE) {
            text.text('(');
            if (instruction.base() != Register.NONE) {
                out.register(instruction.base(), Long.BYTES);
            }
            if (instruction.index() != Register.NONE) {
                text.text(',');
                out.register(instruction.index(), Long.BYTES).text(',').number(1L << address.shift());
            }
            text.text(')');
        }
    }

    @Override
    public void hole(InstructionWriter out, MachineInstruction instruction, char letter) {
        Assembly text = out.assembly();
        switch (letter) {
            case 's' -> text.text("bwlq".charAt(Integer.numberOfTrailingZeros(instruction.size())));
            case 'f' -> text.text(instruction.size() == Float.BYTES ? 's' : 'd');
            case 'c' -> text.text(suffix(instruction.condition()));
            case 'j' -> conditionalJump(out, instruction.condition());
            case 'p' -> {
                Symbol callee = Objects.requireNonNull(instruction.address().symbol());
                text.symbol(callee).text(out.function().isInSameImage(callee) ? "" : "@PLT");
            }
            default -> throw new IllegalArgumentException("no hole is called " + letter);
        }
    }

    /** An unordered comparison sets the zero flag too, and only the parity flag tells it from equality. */
    private static void conditionalJump(InstructionWriter out, Condition condition) {
        Assembly text = out.assembly();
        if (condition == Condition.FLOAT_EQUAL) {
            text.text("jp 1f\n\tje ");
            out.target().text("\n1:");
        } else if (condition == Condition.FLOAT_NOT_EQUAL) {
            text.text("jne ");
            out.target().text("\n\tjp ");
            out.target();
        } else {
            text.text('j').text(suffix(condition)).text(' ');
            out.target();
        }
    }

    private static String suffix(Condition condition) {
        return switch (condition) {
            case EQUAL -> "e";
            case NOT_EQUAL -> "ne";
            case LESS -> "l";
            case GREATER_EQUAL -> "ge";
            case GREATER -> "g";
            case LESS_EQUAL -> "le";
            case BELOW -> "b";
            case ABOVE_EQUAL -> "ae";
            case ABOVE -> "a";
            case BELOW_EQUAL -> "be";
            case OVERFLOW -> "o";
            case NO_OVERFLOW -> "no";
            case NEGATIVE -> "s";
            case NOT_NEGATIVE -> "ns";
            case UNORDERED -> "p";
            case ORDERED -> "np";
            case FLOAT_EQUAL, FLOAT_NOT_EQUAL -> throw new IllegalArgumentException(condition + " takes two tests");
        };
    }

    @Override
    public void startFunction(Assembly out, MachineFunction function) {
        out.text(function.level().favorsSize() ? "" : "\t.p2align 4\n");
    }

    @Override
    public void alignLoop(Assembly out) {
        out.text("\t.p2align 4\n");
    }
}
