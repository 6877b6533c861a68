package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import org.jspecify.annotations.Nullable;

/** What a word in a literal pool says about the symbol or the number in an {@link Address}. */
enum Literal implements Address.Style {
    /** The symbol's address, or the number itself. */
    ABSOLUTE("", false),
    /** The distance from the instruction that adds the program counter. */
    RELATIVE("", true),
    /** The distance to the symbol's entry in the global offset table, and so in the next two. */
    GOT_ENTRY("(GOT_PREL)", true),
    THREAD_OFFSET_ENTRY("(gottpoff)", true),
    THREAD_DESCRIPTOR("(tlsgd)", true),
    /** The distance of a thread's variable from the thread pointer. */
    THREAD_OFFSET("(tpoff)", false);

    private final String relocation;
    private final boolean isRelative;

    Literal(String relocation, boolean isRelative) {
        this.relocation = relocation;
        this.isRelative = isRelative;
    }

    String relocation() {
        return relocation;
    }

    boolean isRelative() {
        return isRelative;
    }

    /** The instruction that gives the address or the offset, or what its entry in the global offset table holds. */
    MachineInstruction load(Address address) {
        Form form = switch (this) {
            case ABSOLUTE, THREAD_OFFSET -> ThumbForms.LITERAL;
            case RELATIVE, THREAD_DESCRIPTOR -> ThumbForms.RELATIVE_LITERAL;
            case GOT_ENTRY, THREAD_OFFSET_ENTRY -> ThumbForms.GOT_LITERAL;
        };
        return new MachineInstruction(form, WORD, Register.NONE).at(address.withStyle(this));
    }

    /** What the instruction loads from a pool; null if nothing. */
    static @Nullable Literal of(MachineInstruction instruction) {
        return instruction.hasAddress() && instruction.address().style() instanceof Literal literal ? literal : null;
    }
}
