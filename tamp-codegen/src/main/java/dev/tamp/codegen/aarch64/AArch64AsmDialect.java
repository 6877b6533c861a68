package dev.tamp.codegen.aarch64;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Role;
import dev.tamp.codegen.machine.Template;
import dev.tamp.codegen.select.AsmDialect;
import dev.tamp.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GCC's constraints and operand modifiers for AArch64. */
final class AArch64AsmDialect implements AsmDialect {
    @Override
    public @Nullable Bank bankOf(char letter) {
        return "rg".indexOf(letter) >= 0 ? Bank.GENERAL : letter == 'w' ? Bank.FLOAT : null;
    }

    @Override
    public int registerNamed(String name) {
        return AArch64Registers.named(name);
    }

    @Override
    public boolean isScratch(int register) {
        return register == AArch64Registers.X16 || register == AArch64Registers.X17;
    }

    @Override
    public Template.@Nullable Operand register(int index, Role role, Type type, char modifier) {
        boolean isFloat = Bank.of(type) == Bank.FLOAT;
        if (modifier == Template.Operand.PLAIN) {
            return new Template.Operand(index, role, Long.BYTES, isFloat ? AArch64Syntax.VECTOR : modifier, false);
        }
        int logarithm = (isFloat ? "bhsdq" : "..wx").indexOf(modifier);
        return logarithm < 0 ? null : new Template.Operand(index, role, 1 << logarithm, Template.Operand.PLAIN, false);
    }

    @Override
    public List<Template.Part> memory(int index) {
        Template.Operand address = new Template.Operand(index, Role.USE, Long.BYTES, Template.Operand.PLAIN, false);
        return List.of(new Template.Text("["), address, new Template.Text("]"));
    }

    @Override
    public String immediatePrefix() {
        return "";
    }
}
