package dev.tamp.codegen.machine;

import dev.tamp.ir.SourcePosition;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instruction of any target: a {@link Form} and what fills its holes. Its setters chain. */
public final class MachineInstruction {
    private Form form;
    private int size;
    private int[] registers;
    private long immediate;
    private Condition condition = Condition.EQUAL;
    private @Nullable Address address;
    private long implicitUses;
    private long implicitDefinitions;
    private boolean isVolatile;
    private @Nullable SourcePosition position;

    /** An instruction that works on {@code size} bytes. It keeps the array. */
    public MachineInstruction(Form form, int size, int... operands) {
        if (operands.length != form.operandCount()) {
            throw new IllegalArgumentException(operands.length + " operands for " + form.template());
        }
        this.form = form;
        this.size = size;
        this.registers = operands;
        this.implicitUses = form.implicitUses();
        this.implicitDefinitions = form.implicitDefinitions();
    }

    public static MachineInstruction copy(int size, int destination, int source) {
        return new MachineInstruction(Form.COPY, size, destination, source);
    }

    public MachineInstruction duplicate() {
        MachineInstruction copy = new MachineInstruction(Form.NOTHING, size);
        copy.become(this);
        copy.position = position;
        return copy;
    }

    /** Turns this instruction into a copy of {@code other}, at the same source position. */
    public void become(MachineInstruction other) {
        form = other.form;
        size = other.size;
        registers = other.registers.clone();
        immediate = other.immediate;
        condition = other.condition;
        address = other.address;
        implicitUses = other.implicitUses;
        implicitDefinitions = other.implicitDefinitions;
        isVolatile = other.isVolatile;
    }

    /** Whether the two differ in nothing but their source positions. */
    public boolean isSameAs(MachineInstruction other) {
        return form == other.form
                && size == other.size
                && Arrays.equals(registers, other.registers)
                && immediate == other.immediate
                && condition == other.condition
                && Objects.equals(address, other.address)
                && implicitUses == other.implicitUses
                && implicitDefinitions == other.implicitDefinitions
                && isVolatile == other.isVolatile;
    }

    /** Gives it another form with the same operands. */
    public MachineInstruction changeForm(Form other) {
        form = other;
        return implicitly(other.implicitUses(), other.implicitDefinitions());
    }

    /** Marks the instruction for {@link MachineBlock#sweep}. */
    public void erase() {
        become(new MachineInstruction(Form.NOTHING, 0));
    }

    /** Puts memory in place of a register operand, which the form must allow. */
    public void replaceWithMemory(int operand, Memory memory) {
        form = form.withMemory(operand);
        System.arraycopy(registers, operand + 1, registers, operand, registers.length - operand - 1);
        at(memory);
    }

    public Form form() {
        return form;
    }

    public boolean is(Form wanted) {
        return form == wanted;
    }

    public boolean has(Trait trait) {
        return form.has(trait);
    }

    public int size() {
        return size;
    }

    public MachineInstruction size(int bytes) {
        size = bytes;
        return this;
    }

    /** The form's operands and, if there is an address, its base and index. Any may be {@link Register#NONE}. */
    public int registerCount() {
        return registers.length;
    }

    public int register(int operand) {
        return registers[operand];
    }

    public void setRegister(int operand, int register) {
        registers[operand] = register;
    }

    public Role role(int operand) {
        if (operand < form.operandCount()) {
            return form.role(operand);
        }
        return operand == form.operandCount() && has(Trait.WRITES_BACK) ? Role.MODIFY : Role.USE;
    }

    public long immediate() {
        return immediate;
    }

    public MachineInstruction immediate(long value) {
        immediate = value;
        return this;
    }

    public Condition condition() {
        return condition;
    }

    public MachineInstruction condition(Condition value) {
        condition = value;
        return this;
    }

    public boolean hasAddress() {
        return address != null;
    }

    public Address address() {
        return Objects.requireNonNull(address);
    }

    public int base() {
        return registers[form.operandCount()];
    }

    public int index() {
        return registers[form.operandCount() + 1];
    }

    public Memory memory() {
        return new Memory(base(), index(), address());
    }

    public MachineInstruction at(Memory memory) {
        registers = Arrays.copyOf(registers, form.operandCount() + 2);
        registers[form.operandCount()] = memory.base();
        registers[form.operandCount() + 1] = memory.index();
        address = memory.address();
        return this;
    }

    public MachineInstruction at(Address constantAddress) {
        return at(Memory.of(constantAddress));
    }

    /** The frame slot that it refers to, if any. */
    public @Nullable FrameSlot slot() {
        return address == null ? null : address.slot();
    }

    public int accessSize() {
        return form.accessSize(size);
    }

    public long implicitUses() {
        return implicitUses;
    }

    /** The physical registers that it writes or destroys besides its operands. */
    public long implicitDefinitions() {
        return implicitDefinitions;
    }

    /** Adds physical registers that it reads and writes besides its operands. */
    public MachineInstruction implicitly(long uses, long definitions) {
        implicitUses |= uses;
        implicitDefinitions |= definitions;
        return this;
    }

    /** All physical registers that it reads. */
    public long physicalUses() {
        long set = implicitUses;
        for (int i = 0; i < registers.length; i++) {
            set |= role(i).reads() ? Register.bit(registers[i]) : 0;
        }
        return set;
    }

    /** All physical registers that it writes. */
    public long physicalDefinitions() {
        long set = implicitDefinitions;
        for (int i = 0; i < registers.length; i++) {
            set |= role(i).writes() ? Register.bit(registers[i]) : 0;
        }
        return set;
    }

    /** Whether its memory access is volatile or atomic. */
    public boolean isVolatile() {
        return isVolatile;
    }

    public MachineInstruction isVolatile(boolean value) {
        isVolatile = value;
        return this;
    }

    /** Whether it does anything but write registers and flags. */
    public boolean hasSideEffect() {
        return isVolatile || has(Trait.EFFECT) || has(Trait.WRITES_MEMORY) || has(Trait.CALL) || isTerminator();
    }

    public boolean isTerminator() {
        return is(Form.JUMP)
                || is(Form.UNREACHABLE)
                || has(Trait.BRANCH)
                || has(Trait.INDIRECT_JUMP)
                || has(Trait.EXIT);
    }

    /** Whether running it again anywhere gives operand 0 the same value, and changes nothing else. */
    public boolean isRematerializable() {
        if (!has(Trait.REMATERIALIZABLE)) {
            return false;
        }
        for (int i = 1; i < registers.length; i++) {
            if (registers[i] != Register.NONE) {
                return false;
            }
        }
        return true;
    }

    public @Nullable SourcePosition position() {
        return position;
    }

    public MachineInstruction position(@Nullable SourcePosition value) {
        position = value;
        return this;
    }
}
