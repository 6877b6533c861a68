package dev.tamp.codegen.riscv;

import static dev.tamp.codegen.riscv.RiscVRegisters.A0;
import static dev.tamp.codegen.riscv.RiscVRegisters.FP;
import static dev.tamp.codegen.riscv.RiscVRegisters.SP;
import static dev.tamp.codegen.riscv.RiscVRegisters.T2;

import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.FrameSlot;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Memory;
import dev.tamp.codegen.machine.RegisterFile;
import dev.tamp.codegen.select.AsmDialect;
import dev.tamp.codegen.select.CallForms;
import dev.tamp.codegen.select.Selection;
import dev.tamp.codegen.select.Selector;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Target;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** Selects RISC-V instructions: constants, addresses and control here, the rest by the rules for its kind. */
final class RiscVSelector implements Selector {
    private static final CallForms CALLS = new CallForms(
            RiscVForms.CALL, RiscVForms.CALL_INDIRECT, RiscVForms.TAIL_CALL, RiscVForms.TAIL_CALL_INDIRECT, T2);

    private final Selection selection;
    private final MachineFunction function;
    private final Target target;
    private final int word;
    private final RiscVOperands operands;
    private final RiscVExtensions extensions;
    private final RiscVIntegerRules integers;
    private final RiscVFloatRules floats;
    private final RiscVConditions conditions;
    private final RiscVMemoryRules memory;

    RiscVSelector(Selection selection) {
        this.selection = selection;
        function = selection.function();
        target = function.source().target();
        word = target.pointerSize();
        operands = new RiscVOperands(selection);
        extensions = new RiscVExtensions(function.source());
        integers = new RiscVIntegerRules(selection, operands, extensions);
        floats = new RiscVFloatRules(selection, operands);
        conditions = new RiscVConditions(selection, operands);
        memory = new RiscVMemoryRules(selection, operands, extensions);
    }

    @Override
    public void select(Value value) {
        switch (value.opcode().kind()) {
            case INTEGER_BINARY -> {
                if (!conditions.materializeNegation(value)) {
                    integers.select(value);
                }
            }
            case INTEGER_COMPARE -> conditions.materialize(value);
            case FLOAT_BINARY, FLOAT_UNARY, FLOAT_COMPARE -> floats.select(value);
            case ATOMIC_UPDATE -> memory.update(value);
            case CONVERSION -> convert(value);
            default -> selectOther(value);
        }
    }

    private void convert(Value value) {
        Value source = value.operand(0);
        if (value.type().isFloat() || source.type().isFloat()) {
            floats.select(value);
        } else if (selection.canFoldLoad(source) && value.type().size() >= Integer.BYTES) {
            memory.load(value, source, !value.is(Opcode.ZEXT));
        } else {
            integers.select(value);
        }
    }

    private void selectOther(Value value) {
        switch (value.opcode()) {
            case LOAD -> memory.load(value);
            case STORE -> memory.store(value);
            case COMPARE_EXCHANGE -> memory.compareExchange(value);
            case FENCE -> memory.fence(value);
            case PREFETCH -> {} // The base instruction set has no such hint.
            case STACK_ALLOCATE -> {
                selection.emit(RiscVForms.GROW_STACK, word, operands.use(value.operand(0)));
                addressOnStack(value, function.allocatedArea());
            }
            case OUTGOING_ARGUMENTS -> addressOnStack(value, function.outgoingArguments());
            case STACK_SAVE -> selection.copy(selection.define(value), SP);
            case STACK_RESTORE -> selection.copy(SP, selection.use(value.operand(0)));
            case FRAME_ADDRESS -> selection.copy(selection.define(value), FP);
            case RETURN_ADDRESS -> {
                function.requireFramePointer();
                selection
                        .emit(function.machine().load(Bank.GENERAL, word, selection.define(value)))
                        .at(Memory.of(FP, -word));
            }
            default -> throw new IllegalArgumentException("cannot select " + value);
        }
    }

    /** These areas move with the stack pointer, so their addresses cannot be made again elsewhere. */
    private void addressOnStack(Value value, FrameSlot area) {
        selection
                .emit(RiscVForms.ALLOCATED_ADDRESS, word, selection.define(value))
                .at(Memory.of(area, 0));
    }

    @Override
    public @Nullable Value aliasOf(Value value) {
        return extensions.isFree(value) ? value.operand(0) : null;
    }

    @Override
    public void adoptAsmResult(int register, Type type) {
        if (type.isInteger() && type.size() < word && word == Long.BYTES) {
            selection.emit(RiscVForms.EXTEND_INT, word, register, register);
        }
    }

    @Override
    public @Nullable MachineInstruction materialize(Value value) {
        if (value.isConstant()) {
            return value.type().isFloat() ? floats.constant(value.constant()) : operands.constant(value.immediate());
        }
        return value.is(Opcode.SYMBOL) ? operands.addressOf(value.symbol()) : operands.fixedAddress(value, 0);
    }

    @Override
    public int compute(Value threadLocal) {
        RegisterFile registers = function.machine().registers();
        selection
                .emit(RiscVForms.DYNAMIC_THREAD_LOCAL_ADDRESS, word)
                .at(Address.of(threadLocal.symbol(), 0))
                .implicitly(0, registers.allocatable() & ~registers.calleeSaved());
        int result = operands.temporary();
        selection.copy(result, A0);
        return result;
    }

    @Override
    public boolean isWorthHoisting(MachineInstruction invariant) {
        if (function.level().favorsSize()) {
            // A register held across the loop is apt to cost more bytes than one instruction does.
            return !invariant.is(Form.UNDEFINED)
                    && !invariant.is(RiscVForms.FRAME_ADDRESS)
                    && !(invariant.is(RiscVForms.CONSTANT) && RiscVConstants.cost(invariant.immediate()) == 1);
        }
        return !invariant.is(Form.UNDEFINED);
    }

    @Override
    public void branch(Value condition) {
        conditions.branch(condition);
    }

    @Override
    public void jumpThroughTable(int index, Symbol table, int count) {
        int base = selection.invariant(operands.directAddress(table, 0), target.pointerType());
        int entry = operands.emit(RiscVForms.SLL, operands.temporary(), index, 2);
        selection.emit(RiscVForms.ADD.register(), word, entry, entry, base);
        int address = operands.temporary();
        selection
                .emit(function.machine().load(Bank.GENERAL, Integer.BYTES, address))
                .at(Memory.of(entry, 0));
        if (RiscVSyntax.isRelative(function)) {
            selection.emit(RiscVForms.ADD.register(), word, address, address, base);
        }
        jumpTo(address);
    }

    @Override
    public void jumpTo(int address) {
        selection.emit(RiscVForms.JUMP_INDIRECT, word, address);
    }

    @Override
    public void trap() {
        selection.emit(RiscVForms.TRAP, 0);
    }

    @Override
    public MachineInstruction call(Value callee, boolean isTail) {
        return CALLS.select(selection, callee, isTail);
    }

    @Override
    public MachineInstruction returnInstruction() {
        return new MachineInstruction(RiscVForms.RETURN, 0);
    }

    @Override
    public AsmDialect asmDialect() {
        return new RiscVAsmDialect(target);
    }
}
