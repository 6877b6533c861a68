package dev.tamp.codegen.x86;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Role;
import dev.tamp.codegen.machine.Template;
import dev.tamp.codegen.select.AsmDialect;
import dev.tamp.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GCC's constraints and operand modifiers for x86-64. */
final class X86AsmDialect implements AsmDialect {
    @Override
    public @Nullable Bank bankOf(char letter) {
        return "rgql".indexOf(letter) >= 0 ? Bank.GENERAL : "xv".indexOf(letter) >= 0 ? Bank.FLOAT : null;
    }

    @Override
    public int registerOf(char letter) {
        return switch (letter) {
            case 'a' -> X86Registers.RAX;
            case 'b' -> X86Registers.RBX;
            case 'c' -> X86Registers.RCX;
            case 'd' -> X86Registers.RDX;
            case 'S' -> X86Registers.RSI;
            case 'D' -> X86Registers.RDI;
            default -> Register.NONE;
        };
    }

    @Override
    public int registerNamed(String name) {
        return X86Registers.named(name);
    }

    @Override
    public boolean isHarmlessClobber(String name) {
        return name.matches("%?(flags|dirflag|fpsr|st|st\\([0-7]\\)|mm[0-7])");
    }

    @Override
    public boolean hasAlternatives() {
        return true;
    }

    @Override
    public Template.@Nullable Operand register(int index, Role role, Type type, char modifier) {
        int size = switch (modifier) {
            case Template.Operand.PLAIN -> type.size();
            case 'b', X86Syntax.HIGH_BYTE -> 1;
            case 'w' -> 2;
            case 'k' -> 4;
            case 'q' -> 8;
            case 'x' -> 16;
            default -> 0;
        };
        return size == 0 ? null : new Template.Operand(index, role, size, modifier, false);
    }

    @Override
    public List<Template.Part> memory(int index) {
        Template.Operand address = new Template.Operand(index, Role.USE, Long.BYTES, Template.Operand.PLAIN, false);
        return List.of(new Template.Text("("), address, new Template.Text(")"));
    }

    @Override
    public String immediatePrefix() {
        return "$";
    }
}
