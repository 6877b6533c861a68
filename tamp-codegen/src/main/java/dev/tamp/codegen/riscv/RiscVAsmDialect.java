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

    /** The modifiers are for operands that may also be constants: z leaves a register as it is, and i omits it. */
    @Override
    public Template.@Nullable Operand register(int index, Role role, Type type, char modifier) {
        return modifier == Template.Operand.PLAIN || modifier == 'z' || modifier == RiscVSyntax.OMITTED
                ? operand(index, role, modifier)
                : null;
    }

    @Override
    public List<Template.Part> memory(int index) {
        return List.of(
                new Template.Text("0("), operand(index, Role.USE, Template.Operand.PLAIN), new Template.Text(")"));
    }

    private static Template.Operand operand(int index, Role role, char view) {
        return new Template.Operand(index, role, Template.Operand.INSTRUCTION_SIZE, view, false);
    }

    @Override
    public String immediatePrefix() {
        return "";
    }
}
