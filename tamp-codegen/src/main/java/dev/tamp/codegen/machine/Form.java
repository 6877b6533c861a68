package dev.tamp.codegen.machine;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row of a target's instruction table: text, operand roles and traits. Forms are immutable and compared by identity. */
public final class Form {
    /** A move between registers of one bank, which the allocator tries to make needless. */
    public static final Form COPY = of("copy {d0}, {u1}", Trait.MOVE);

    /** Gives a register no value in particular, and emits nothing. */
    public static final Form UNDEFINED = of("undefined {d0}", Trait.REMATERIALIZABLE);

    /** What is left of an instruction that allocation made needless, until the checker has seen it. */
    public static final Form NOTHING = of("nothing");

    /** Ends a block by going to its one successor. */
    public static final Form JUMP = of("jump {t}", Trait.EFFECT);

    /** Ends a block whose end is never reached, and emits nothing. */
    public static final Form UNREACHABLE = of("unreachable", Trait.EFFECT);

    private final Template template;
    private final Role[] roles;
    private final int traits;
    private final int accessSize;
    private final long implicitUses;
    private final long implicitDefinitions;
    private final @Nullable Form registerForm;
    private final @Nullable Form[] memoryForms;
    private final @Nullable Reach reach;

    private Form(
            Template template,
            Role[] roles,
            int traits,
            int accessSize,
            long implicitUses,
            long implicitDefinitions,
            @Nullable Form registerForm,
            @Nullable Reach reach) {
        this.reach = reach;
        this.template = template;
        this.roles = roles;
        this.traits = traits;
        this.accessSize = accessSize;
        this.implicitUses = implicitUses;
        this.implicitDefinitions = implicitDefinitions;
        this.registerForm = registerForm;
        memoryForms = new Form[roles.length];
        for (Template.Part part : template.parts()) {
            if (part instanceof Template.Operand operand && operand.mayBeMemory()) {
                memoryForms[operand.index()] = deriveMemoryForm(operand);
            }
        }
    }

    /** A form whose {@link Template} mentions each of its operands. */
    public static Form of(String text, Trait... traits) {
        Template template = Template.parse(text);
        return of(template, rolesIn(template), traits);
    }

    /** A form with operands that its text need not mention. */
    public static Form of(Template template, Role[] roles, Trait... traits) {
        int bits = 0;
        for (Trait trait : traits) {
            bits |= trait.bit();
            bits |= trait == Trait.LOAD ? Trait.READS_MEMORY.bit() : 0;
            bits |= trait == Trait.STORE ? Trait.WRITES_MEMORY.bit() : 0;
        }
        return new Form(template, roles, bits, Template.Operand.INSTRUCTION_SIZE, 0, 0, null, null);
    }

    private static Role[] rolesIn(Template template) {
        Role[] roles = {};
        for (Template.Part part : template.parts()) {
            if (part instanceof Template.Operand operand) {
                roles = Arrays.copyOf(roles, Math.max(roles.length, operand.index() + 1));
                roles[operand.index()] = operand.role();
            }
        }
        return roles;
    }

    private Form deriveMemoryForm(Template.Operand operand) {
        Role role = operand.role();
        int derived = traits & ~(Trait.MOVE.bit() | Trait.REMATERIALIZABLE.bit() | Trait.PREFERS_SAME_REGISTER.bit());
        derived |= (role.reads() ? Trait.READS_MEMORY.bit() : 0) | (role.writes() ? Trait.WRITES_MEMORY.bit() : 0);
        if (has(Trait.MOVE)) {
            derived |= role.writes() ? Trait.STORE.bit() : Trait.LOAD.bit();
        }
        Template text = template.withMemory(operand.index());
        return new Form(text, rolesIn(text), derived, operand.size(), implicitUses, implicitDefinitions, this, reach);
    }

    /** This form, reading and writing particular registers besides its operands. */
    public Form implicitly(long uses, long definitions) {
        return new Form(template, roles, traits, accessSize, uses, definitions, registerForm, reach);
    }

    /** This form, touching that many bytes of memory whatever the instruction's size. */
    public Form accessing(int bytes) {
        return new Form(template, roles, traits, bytes, implicitUses, implicitDefinitions, registerForm, reach);
    }

    /** This load, which {@code move} can replace when its operand 1 holds what was stored. */
    public Form forwardedBy(Form move) {
        return new Form(template, roles, traits, accessSize, implicitUses, implicitDefinitions, move, reach);
    }

    /** This jump or branch, with a limit on the distance to its targets. */
    public Form reaching(long backward, long forward, @Nullable Form farther) {
        Reach limit = new Reach(backward, forward, farther);
        return new Form(template, roles, traits, accessSize, implicitUses, implicitDefinitions, registerForm, limit);
    }

    /** How far it can go; null if that is no concern of the compiler's. */
    public @Nullable Reach reach() {
        return reach;
    }

    public Template template() {
        return template;
    }

    public int operandCount() {
        return roles.length;
    }

    public Role role(int operand) {
        return roles[operand];
    }

    public boolean has(Trait trait) {
        return (traits & trait.bit()) != 0;
    }

    /** The bytes of memory that an instruction of this form and that size touches. */
    public int accessSize(int instructionSize) {
        return accessSize == Template.Operand.INSTRUCTION_SIZE ? instructionSize : accessSize;
    }

    long implicitUses() {
        return implicitUses;
    }

    long implicitDefinitions() {
        return implicitDefinitions;
    }

    /** The form with memory in place of that operand, if the target has one. */
    public @Nullable Form memoryForm(int operand) {
        return operand < memoryForms.length ? memoryForms[operand] : null;
    }

    /** As {@link #memoryForm}, for an operand that is known to have one. */
    public Form withMemory(int operand) {
        return Objects.requireNonNull(memoryForm(operand));
    }

    /** The form with a register in place of memory, if the target has one. */
    public @Nullable Form registerForm() {
        return registerForm;
    }
}
