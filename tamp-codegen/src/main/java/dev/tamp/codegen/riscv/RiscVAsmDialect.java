package dev.tamp.codegen.riscv;

import static dev.tamp.codegen.riscv.RiscVRegisters.SCRATCH;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Role;
import dev.tamp.codegen.machine.Template;
import dev.tamp.codegen.select.AsmDialect;
import dev.tamp.ir.Target;
import dev.tamp.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GCC's constraints and operand modifiers for RISC-V. */
final class RiscVAsmDialect implements AsmDialect {
    private final boolean hasFloats;

    RiscVAsmDialect(Target target) {
        hasFloats = target.has(Target.Feature.RISCV_FLOAT);
    }

    @Override
    public @Nullable Bank bankOf(char letter) {
        return letter == 'r' || letter == 'g' ? Bank.GENERAL : letter == 'f' && hasFloats ? Bank.FLOAT : null;
    }

    @Override
    public int registerNamed(String name) {
        return RiscVRegisters.named(name);
    }

    @Override
    public boolean isScratch(int register) {
        return register == SCRATCH;
    }

    /** The modifier z lets a constant zero be written as that register; any other register stays as it is. */
    @Override
    public Template.@Nullable Operand register(int index, Role role, Type type, char modifier) {
        return modifier == Template.Operand.PLAIN || modifier == 'z' ? operand(index, role) : null;
    }

    @Override
    public List<Template.Part> memory(int index) {
        return List.of(new Template.Text("0("), operand(index, Role.USE), new Template.Text(")"));
    }

    private static Template.Operand operand(int index, Role role) {
        return new Template.Operand(index, role, Template.Operand.INSTRUCTION_SIZE, Template.Operand.PLAIN, false);
    }

    @Override
    public String immediatePrefix() {
        return "";
    }
}
