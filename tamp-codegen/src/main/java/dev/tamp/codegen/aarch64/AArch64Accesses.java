package dev.tamp.codegen.aarch64;

import static dev.tamp.codegen.aarch64.AArch64Registers.WORD;
import static dev.tamp.codegen.aarch64.AArch64Registers.ZR;
import static dev.tamp.codegen.machine.Trait.READS_MEMORY;
import static dev.tamp.codegen.machine.Trait.WRITES_BACK;
import static dev.tamp.codegen.machine.Trait.WRITES_MEMORY;

import dev.tamp.codegen.machine.AccessForms;
import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Memory;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Template;
import dev.tamp.codegen.machine.Trait;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The loads and stores of AArch64: single ones, pairs, and both with write-back. */
final class AArch64Accesses implements AccessForms {
    /** The ways of addressing beyond a base plus an offset or a whole index. */
    enum Mode implements Address.Style {
        /** The base holds the page of the symbol. */
        WITHIN_PAGE,
        SIGNED_WORD_INDEX,
        UNSIGNED_WORD_INDEX,
        STEP_BEFORE,
        STEP_AFTER
    }

    private static final int VECTOR = 16;
    private static final Map<Form, Form> WITH_WRITE_BACK = new HashMap<>();

    private static final Form LOAD_BYTE = load("ldrb", AArch64Forms.UXTB, 1);
    private static final Form LOAD_SHORT = load("ldrh", AArch64Forms.UXTH, Short.BYTES);
    private static final Form LOAD = load("ldr", AArch64Forms.MOV, Template.Operand.INSTRUCTION_SIZE);
    private static final Form LOAD_FLOAT = load("ldr", Form.COPY, Template.Operand.INSTRUCTION_SIZE);
    private static final Form LOAD_SIGNED_BYTE = load("ldrsb", AArch64Forms.SXTB, 1);
    private static final Form LOAD_SIGNED_SHORT = load("ldrsh", AArch64Forms.SXTH, Short.BYTES);
    private static final Form LOAD_SIGNED_INT = load("ldrsw", AArch64Forms.SXTW, Integer.BYTES);
    private static final Form STORE = store();
    private static final Form STORE_FLOAT = store();
    private static final Form LOAD_SIGNED_PAIR = pairForm("ldpsw {d0}, {d1}, {a}", READS_MEMORY, Integer.BYTES);
    private static final List<Form> LOAD_PAIRS = pairForms("ldp {d0}, {d1}, {a}", READS_MEMORY);
    private static final List<Form> STORE_PAIRS = pairForms("stp {u0}, {u1}, {a}", WRITES_MEMORY);

    static MachineInstruction load(Bank bank, int size, int destination) {
        Form form = bank == Bank.FLOAT ? LOAD_FLOAT : size == 1 ? LOAD_BYTE : size == Short.BYTES ? LOAD_SHORT : LOAD;
        return new MachineInstruction(form, size, destination);
    }

    /** A load of {@code size} bytes that fills the rest of {@code width} bytes with copies of the sign. */
    static MachineInstruction loadSigned(int size, int width, int destination) {
        Form form = size == 1 ? LOAD_SIGNED_BYTE : size == Short.BYTES ? LOAD_SIGNED_SHORT : LOAD_SIGNED_INT;
        return new MachineInstruction(form, width, destination);
    }

    static MachineInstruction store(Bank bank, int size, int source) {
        return new MachineInstruction(bank == Bank.FLOAT ? STORE_FLOAT : STORE, size, source);
    }

    /** The pair that writes zeros in place of a vector's store; null if there is none. */
    static @Nullable MachineInstruction clearing(MachineInstruction store) {
        boolean fits = store.size() == VECTOR
                && !store.isVolatile()
                && store.index() == Register.NONE
                && store.address().symbol() == null
                && AArch64Immediates.isPairOffset(store.address().offset(), WORD);
        return fits ? new MachineInstruction(pairOf(STORE_PAIRS, WORD), WORD, ZR, ZR).at(store.memory()) : null;
    }

    private static Form pairOf(List<Form> pairs, int bytesOfEach) {
        return pairs.get(Integer.numberOfTrailingZeros(bytesOfEach / Integer.BYTES));
    }

    @Override
    public @Nullable MachineInstruction pair(MachineInstruction low, MachineInstruction high) {
        int bytes = low.accessSize();
        long offset = low.address().offset();
        if (!low.is(high.form())) {
            return null;
        }
        boolean clears = low.is(STORE) && low.register(0) == ZR && high.register(0) == ZR && low.slot() == high.slot();
        if (clears && bytes < WORD && AArch64Immediates.isOffset(offset, 2 * bytes)) {
            return store(Bank.GENERAL, 2 * bytes, ZR).at(low.memory());
        }
        if (bytes < Integer.BYTES || !AArch64Immediates.isPairOffset(offset, bytes)) {
            return null;
        }
        Form form = low.is(LOAD_SIGNED_INT)
                ? LOAD_SIGNED_PAIR
                : pairOf(low.has(Trait.LOAD) ? LOAD_PAIRS : STORE_PAIRS, bytes);
        return new MachineInstruction(form, low.size(), low.register(0), high.register(0)).at(low.memory());
    }

    @Override
    public long step(MachineInstruction instruction) {
        int sign = instruction.is(AArch64Forms.ADD.immediate())
                ? 1
                : instruction.is(AArch64Forms.SUB.immediate()) ? -1 : 0;
        return sign != 0 && instruction.size() == WORD && instruction.register(0) == instruction.register(1)
                ? sign * instruction.immediate()
                : 0;
    }

    @Override
    public @Nullable MachineInstruction withWriteBack(MachineInstruction access, long step, boolean stepsFirst) {
        Form form = WITH_WRITE_BACK.get(access.form());
        boolean fits = access.form().operandCount() == 1
                ? AArch64Immediates.isShortOffset(step)
                : AArch64Immediates.isPairOffset(step, access.accessSize() / 2);
        Address address = Address.of(step).withStyle(stepsFirst ? Mode.STEP_BEFORE : Mode.STEP_AFTER);
        return form == null || !fits
                ? null
                : access.duplicate().changeForm(form).at(new Memory(access.base(), Register.NONE, address));
    }

    private static Form load(String name, Form move, int bytes) {
        String text = name + " {d0}, {a}";
        return steppable(Form.of(text, Trait.LOAD).accessing(bytes).forwardedBy(move), text, READS_MEMORY, bytes);
    }

    private static Form store() {
        String text = "str{s} {u0}, {a}";
        return steppable(Form.of(text, Trait.STORE), text, WRITES_MEMORY, Template.Operand.INSTRUCTION_SIZE);
    }

    private static List<Form> pairForms(String text, Trait direction) {
        return List.of(
                pairForm(text, direction, Integer.BYTES),
                pairForm(text, direction, WORD),
                pairForm(text, direction, VECTOR));
    }

    private static Form pairForm(String text, Trait direction, int bytesOfEach) {
        return steppable(Form.of(text, direction).accessing(2 * bytesOfEach), text, direction, 2 * bytesOfEach);
    }

    private static Form steppable(Form plain, String text, Trait direction, int bytes) {
        WITH_WRITE_BACK.put(plain, Form.of(text, direction, WRITES_BACK).accessing(bytes));
        return plain;
    }
}
