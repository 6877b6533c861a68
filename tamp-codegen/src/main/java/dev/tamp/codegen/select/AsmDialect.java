package dev.tamp.codegen.select;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Role;
import dev.tamp.codegen.machine.Template;
import dev.tamp.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the letters of inline assembly mean on a target. */
public interface AsmDialect {
    /** The bank that a constraint letter asks for, if it asks for any register of one. */
    @Nullable
    Bank bankOf(char letter);

    /** The register that a constraint letter asks for, or {@link Register#NONE}. */
    default int registerOf(char letter) {
        return Register.NONE;
    }

    /** The register of that name at any width, or {@link Register#NONE}. */
    int registerNamed(String name);

    /** Whether the code around assembly may destroy the register, so that it cannot carry an operand. */
    default boolean isScratch(int register) {
        return false;
    }

    /** Whether a clobber names state, such as the flags, in which the compiler keeps nothing across assembly. */
    default boolean isHarmlessClobber(String name) {
        return false;
    }

    /** Whether braces in a template enclose alternatives, of which the first is ours. */
    default boolean hasAlternatives() {
        return false;
    }

    /** A register operand under a modifier letter or {@link Template.Operand#PLAIN}; null if that is unknown. */
    Template.@Nullable Operand register(int index, Role role, Type type, char modifier);

    /** The memory that register operand {@code index} points to. */
    List<Template.Part> memory(int index);

    /** What stands before a constant. */
    String immediatePrefix();
}
