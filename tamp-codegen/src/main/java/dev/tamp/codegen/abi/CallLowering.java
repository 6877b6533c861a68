package dev.tamp.codegen.abi;

import dev.tamp.codegen.rewrite.Bits;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Target;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rewrites calls so that every operand and result is in a register, and the rest goes through memory. */
public final class CallLowering {
    private final Builder builder;
    private final CallingConvention convention;
    private final Transfers transfers;
    private final Target target;

    public CallLowering(Builder builder, CallingConvention convention) {
        this.builder = builder;
        this.convention = convention;
        this.transfers = new Transfers(builder, convention);
        this.target = builder.function().target();
    }

    private record Argument(Value value, AbiType type, Location location) {}

    /** Replaces a call. */
    void lower(Value call) {
        builder.before(call);
        Value result = write(call.signature(), call.operands(), call.has(Flag.TAIL));
        if (call.type() == Type.VOID) {
            call.remove();
        } else {
            call.replaceWith(result);
        }
    }

    /**
     * Writes a call in its lowered form, and returns its scalar result if it has one.
     *
     * @param operands as {@link Opcode#CALL} has them
     */
    public Value write(Signature signature, Value[] operands, boolean isTail) {
        Placement placement = convention.place(signature);
        Location returned = placement.result();
        List<Argument> arguments = new ArrayList<>(operands.length);
        Value destination = signature.returnsAggregate() ? operands[operands.length - 1] : null;
        if (returned.isByReference()) {
            if (destination == null) {
                destination = transfers.newTemporary(signature.results().getFirst());
            }
            arguments.add(new Argument(destination, AbiType.of(target.pointerType()), returned));
        }
        boolean usesFrame = destination != null || placement.usage().stackBytes() > 0;
        for (int i = 0; i < signature.parameters().size(); i++) {
            Location location = placement.parameters().get(i);
            arguments.add(prepare(operands[i + 1], signature.parameters().get(i), location));
            usesFrame |= location.isByReference();
        }

        Value savedStack = alignStack(placement.usage());
        storeStackArguments(arguments, placement);
        Value call = writeCall(operands[0], arguments, placement);
        Value result = receive(call, signature, returned, destination);
        if (savedStack != null) {
            builder.emit(Opcode.STACK_RESTORE, Type.VOID, null, savedStack);
        }
        return isTail && !usesFrame && result == call ? call.with(Flag.TAIL) : result;
    }

    private Argument prepare(Value value, AbiType type, Location location) {
        if (!location.isByReference()) {
            return new Argument(transfers.promote(value, type), type, location);
        }
        Value copy = transfers.newTemporary(type);
        transfers.toMemory(value, type, 0, copy, copy.slot().alignment());
        return new Argument(copy, AbiType.of(target.pointerType()), location);
    }

    /** Moves the stack down if an argument needs more alignment than it has, and returns where it stood. */
    private @Nullable Value alignStack(Placement.Usage usage) {
        int natural = target.triple().stackAlignment();
        if (usage.stackAlignment() <= natural) {
            return null;
        }
        Value saved = builder.emit(Opcode.STACK_SAVE, target.pointerType(), null);
        builder.stackAllocate(
                builder.binary(Opcode.AND, outgoingArguments(usage), usage.stackAlignment() - 1), natural);
        return saved;
    }

    private Value outgoingArguments(Placement.Usage usage) {
        Value area = builder.emit(Opcode.OUTGOING_ARGUMENTS, target.pointerType(), null);
        area.setImmediate(usage.stackBytes());
        return area;
    }

    private void storeStackArguments(List<Argument> arguments, Placement placement) {
        if (placement.usage().stackBytes() == 0) {
            return;
        }
        Value area = outgoingArguments(placement.usage());
        for (Argument argument : arguments) {
            Location location = argument.location();
            if (location.usesStack()) {
                transfers.toMemory(
                        argument.value(),
                        argument.type(),
                        location.registerBytes(),
                        builder.offset(area, location.stackOffset()),
                        transfers.stackAlignment(location, placement));
            }
        }
    }

    private Value writeCall(Value callee, List<Argument> arguments, Placement placement) {
        List<Value> registers = new ArrayList<>();
        List<AbiType> parameters = new ArrayList<>();
        for (Argument argument : arguments) {
            transfers.toRegisters(argument.value(), argument.type(), argument.location(), registers);
            Transfers.addTypes(argument.location().pieces(), parameters);
        }
        Piece floatCount = placement.floatCount();
        if (floatCount != null) {
            registers.add(builder.constant(floatCount.type(), placement.usage().floatRegisters()));
            parameters.add(floatCount.abiType());
        }
        List<AbiType> results = new ArrayList<>(2);
        if (!placement.result().isByReference()) {
            Transfers.addTypes(placement.result().pieces(), results);
        }
        Signature lowered = new Signature(parameters, results, Signature.NOT_VARIADIC);
        return builder.call(lowered, callee, registers.toArray(new Value[0]));
    }

    private Value receive(Value call, Signature signature, Location returned, @Nullable Value destination) {
        if (signature.results().isEmpty()) {
            return call;
        }
        AbiType type = signature.results().getFirst();
        if (returned.isByReference()) {
            return type instanceof AbiType.Scalar scalar
                    ? builder.load(scalar.type(), Objects.requireNonNull(destination))
                    : call;
        }
        List<Value> registers = new ArrayList<>(2);
        for (Piece piece : returned.pieces()) {
            registers.add(builder.result(call, registers.size(), piece.type()));
        }
        if (type instanceof AbiType.Aggregate aggregate) {
            Value address = Objects.requireNonNull(destination);
            transfers.store(address, aggregate.size(), aggregate.alignment(), returned.pieces(), registers);
            return call;
        }
        return transfers.noteExtension(Bits.join(builder, registers, type.valueType(target)), type);
    }
}
