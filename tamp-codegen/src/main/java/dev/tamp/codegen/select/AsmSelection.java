package dev.tamp.codegen.select;

import dev.tamp.codegen.UnsupportedCodeException;
import dev.tamp.codegen.emit.Assembly;
import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Role;
import dev.tamp.codegen.machine.Template;
import dev.tamp.codegen.machine.Trait;
import dev.tamp.ir.InlineAsm;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns one piece of inline assembly into an instruction with a {@link Form} of its own. */
final class AsmSelection {
    private final Selection selection;
    private final Results results;
    private final AsmDialect dialect;
    private final Value instruction;
    private final List<InlineAsm.Operand> operands;

    // By the number that the template uses.
    private final @Nullable Value[] inputs;
    private final int[] registers;
    private final Role[] roles;

    AsmSelection(Selection selection, Results results, Value instruction) {
        this.selection = selection;
        this.results = results;
        this.instruction = instruction;
        dialect = selection.selector().asmDialect();
        operands = instruction.inlineAsm().operands();
        inputs = new Value[operands.size()];
        registers = new int[operands.size()];
        roles = new Role[operands.size()];
        int next = 0;
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = operands.get(i).takesValue() ? instruction.operand(next++) : null;
        }
    }

    void select() {
        int[] sources = new int[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            boolean isRead = inputs[i] != null && operands.get(i).role() != InlineAsm.Role.IMMEDIATE;
            sources[i] = isRead ? selection.use(input(i)) : Register.NONE;
        }
        for (int i = 0; i < inputs.length; i++) {
            place(i, sources[i]);
        }
        // A clobbered register holds no input either, so it is taken from before the instruction.
        long clobbered = clobbers();
        long inputRegisters = 0;
        for (int i = 0; i < inputs.length; i++) {
            inputRegisters |= roles[i].reads() ? Register.bit(registers[i]) : 0;
            clobbered |= roles[i] == Role.DEFINE_EARLY ? Register.bit(registers[i]) : 0;
        }
        for (int register : Register.members(clobbered & ~inputRegisters)) {
            selection.emit(Form.UNDEFINED, 0, register);
        }
        Template template = new AsmTemplate(instruction, dialect, this::parts).parse();
        Form form = Form.of(template, roles, Trait.EFFECT, Trait.READS_MEMORY, Trait.WRITES_MEMORY, Trait.WRITES_FLAGS);
        selection.emit(form, 0, registers.clone()).implicitly(clobbered, clobbered);
        int result = 0;
        for (int i = 0; i < inputs.length; i++) {
            if (operands.get(i).givesResult()) {
                Type type = operands.get(i).type();
                int register = results.register(instruction, result++, type);
                selection.copy(register, registers[i]);
                selection.selector().adoptAsmResult(register, type);
            }
        }
    }

    private Value input(int operand) {
        return Objects.requireNonNull(inputs[operand]);
    }

    private void place(int index, int source) {
        InlineAsm.Operand operand = operands.get(index);
        int tied = tiedOutput(index);
        roles[index] = switch (operand.role()) {
            case INPUT, IMMEDIATE, MEMORY -> Role.USE;
            case OUTPUT -> Role.DEFINE;
            case EARLY_OUTPUT -> Role.DEFINE_EARLY;
            case UPDATE -> Role.MODIFY;
        };
        if (operand.role() == InlineAsm.Role.IMMEDIATE || operand.role() == InlineAsm.Role.MEMORY) {
            registers[index] = source;
        } else if (tied != index) {
            registers[index] = Register.NONE;
            roles[tied] = Role.MODIFY;
            if (Register.isVirtual(registers[tied])) {
                selection.function().widen(registers[tied], operand.type().size());
            }
            selection.copy(registers[tied], source);
        } else {
            int fixed = fixedRegister(operand);
            boolean isShared = fixed == Register.NONE && !operand.givesResult();
            registers[index] = isShared ? source : fixed != Register.NONE ? fixed : selection.temporary(operand.type());
            if (!isShared && source != Register.NONE) {
                selection.copy(registers[index], source);
            }
        }
    }

    /** The output whose register an input shares, or else the operand itself. */
    private int tiedOutput(int index) {
        String constraint = operands.get(index).constraint();
        if (!constraint.matches("[0-9]{1,2}")) {
            return index;
        }
        int output = Integer.parseInt(constraint);
        if (output >= index || !operands.get(output).givesResult()) {
            throw unsupported("the constraint '" + constraint + "' names no output in a register");
        }
        return output;
    }

    /** The register that the constraint asks for; none if any of its type's bank will do. */
    private int fixedRegister(InlineAsm.Operand operand) {
        String constraint = operand.constraint();
        Bank bank = Bank.of(operand.type());
        int fixed = Register.NONE;
        if (constraint.startsWith("{")) {
            String name = constraint.substring(1, constraint.length() - 1);
            fixed = named(name);
            if (dialect.isScratch(fixed)) {
                throw unsupported("the register '" + name + "' is reserved and cannot hold an operand");
            }
        } else if (!constraint.startsWith("@") && operand.type() != Type.F80) {
            for (int i = 0; i < constraint.length(); i++) {
                char letter = constraint.charAt(i);
                if (dialect.bankOf(letter) == bank || letter == 'X') {
                    return Register.NONE;
                }
                fixed = fixed == Register.NONE ? dialect.registerOf(letter) : fixed;
            }
        }
        if (fixed == Register.NONE || selection.function().bankOf(fixed) != bank) {
            throw unsupported(
                    "the constraint '" + constraint + "' is not supported for an operand of type " + operand.type());
        }
        return fixed;
    }

    private long clobbers() {
        long clobbered = 0;
        for (String name : instruction.inlineAsm().clobbers()) {
            if (!name.equals("memory") && !name.equals("cc") && !dialect.isHarmlessClobber(name)) {
                clobbered |= Register.bit(named(name));
            }
        }
        return clobbered;
    }

    private int named(String name) {
        int register = dialect.registerNamed(name);
        if (register == Register.NONE) {
            throw unsupported("unknown register name '" + name + "'");
        }
        return register;
    }

    /** The text of {@code %<modifier><number>}. */
    private List<Template.Part> parts(int number, char modifier) {
        if (number >= operands.size()) {
            throw unsupported("there is no operand " + number);
        }
        InlineAsm.Operand operand = operands.get(number);
        if (operand.role() == InlineAsm.Role.IMMEDIATE) {
            return List.of(new Template.Text(immediate(number, modifier)));
        }
        if (operand.role() == InlineAsm.Role.MEMORY || modifier == 'a') {
            return dialect.memory(number);
        }
        int index = tiedOutput(number);
        Template.Operand register = dialect.register(index, roles[index], operand.type(), modifier);
        if (register == null) {
            throw unsupported("the operand modifier '" + modifier + "' is not supported");
        }
        return List.of(register);
    }

    private String immediate(int number, char modifier) {
        String prefix = "cnPpa".indexOf(modifier) >= 0 ? "" : dialect.immediatePrefix();
        if (input(number).isIntegerConstant()) {
            return prefix + (modifier == 'n' ? -1 : 1) * input(number).immediate();
        }
        Displaced address = Displaced.of(input(number), selection);
        if (!address.root().is(Opcode.SYMBOL)) {
            throw unsupported("operand " + number + " is not a constant");
        }
        return prefix + new Assembly().symbol(address.root().symbol(), address.offset());
    }

    private UnsupportedCodeException unsupported(String problem) {
        return AsmTemplate.unsupported(instruction, problem);
    }
}
