package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.INCOMING_ARGUMENTS;
import static dev.tamp.ir.Opcode.RETURN;

import dev.tamp.codegen.rewrite.Rewrites;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.List;
import java.util.Objects;

/**
 * Makes lowered calls interpretable: each register becomes a place in a global variable, so that a caller and its callee
 * meet only if they agree on register numbers and stack offsets.
 */
final class SimulatedRegisters {
    private static final int REGISTER_SIZE = 16;

    /** One past the numbers of all targets. It holds the address of the stack arguments. */
    private static final int STACK_POINTER = 64;

    /** Room below the stack arguments for a variadic callee's registers, and as much alignment as any needs. */
    private static final int HEADROOM = 64;

    private static final Signature NOTHING = Signature.of(Type.VOID);

    private final Function function;
    private final Builder builder;
    private final Value registers;
    private final Value stack;

    private SimulatedRegisters(Function function, Global registers) {
        this.function = function;
        this.builder = new Builder(function);
        this.registers = builder.addressOf(registers);
        long size = Rewrites.findBackward(function, value -> value.is(Opcode.OUTGOING_ARGUMENTS)).stream()
                .mapToLong(Value::immediate)
                .max()
                .orElse(0);
        this.stack = builder.newSlot("stack", HEADROOM + size, HEADROOM);
    }

    /** Rewrites a module whose functions all have lowered signatures. */
    static IrModule applyTo(IrModule module) {
        Global registers = module.add(new Global("simulated.registers", Symbol.Linkage.INTERNAL));
        registers.define((STACK_POINTER + 1) * REGISTER_SIZE, List.of());
        registers.setAlignment(REGISTER_SIZE);
        module.definedFunctions().forEach(function -> new SimulatedRegisters(function, registers).rewrite());
        return module;
    }

    private void rewrite() {
        Signature signature = function.signature();
        boolean isMain = function.name().equals("main");
        receive(signature);
        for (Value instruction : Rewrites.findBackward(function, _ -> true)) {
            builder.before(instruction);
            switch (instruction.opcode()) {
                case RESULT -> {
                    AbiType result =
                            instruction.operand(0).signature().results().get((int) instruction.immediate());
                    instruction.replaceWith(read(result));
                }
                case CALL -> call(instruction);
                case OUTGOING_ARGUMENTS -> instruction.replaceWith(stackArguments());
                case RETURN -> {
                    if (!isMain) {
                        write(signature.results(), instruction, 0);
                        instruction.rewrite(RETURN, null);
                    }
                }
                default -> {}
            }
        }
        if (!isMain) {
            function.setSignature(NOTHING);
        }
        function.renumber();
    }

    private void receive(Signature signature) {
        builder.before(Objects.requireNonNull(function.entry().first()));
        for (Value parameter : function.entry().parameters()) {
            parameter.replaceWith(read(signature.parameters().get((int) parameter.immediate())));
        }
        function.entry().removeParameters(Value::isReplaced);
        Value incoming = builder.load(builder.pointerType(), addressOf(STACK_POINTER));
        Rewrites.replaceFloating(function, value -> value.is(INCOMING_ARGUMENTS) ? incoming : value);
    }

    private void call(Value call) {
        Function callee = call.directCallee();
        if (callee != null && !callee.isDefined()) {
            return;
        }
        Signature signature = call.signature();
        write(signature.parameters(), call, 1);
        builder.store(addressOf(STACK_POINTER), stackArguments());
        builder.call(NOTHING, call.operand(0));
        Code.replace(
                call, call.type() == Type.VOID ? call : read(signature.results().getFirst()));
    }

    private void write(List<AbiType> places, Value instruction, int firstOperand) {
        for (int i = 0; i < places.size(); i++) {
            Value register = addressOf(((AbiType.InRegister) places.get(i)).register());
            // A variadic callee saves whole registers, and an arbitrary leftover would taint all of one.
            builder.store(register, builder.constant(Type.V128, -1));
            builder.store(register, instruction.operand(firstOperand + i));
        }
    }

    private Value read(AbiType place) {
        AbiType.InRegister register = (AbiType.InRegister) place;
        return builder.load(register.type(), addressOf(register.register()));
    }

    private Value stackArguments() {
        return builder.offset(stack, HEADROOM);
    }

    private Value addressOf(int register) {
        return builder.offset(registers, (long) register * REGISTER_SIZE);
    }
}
