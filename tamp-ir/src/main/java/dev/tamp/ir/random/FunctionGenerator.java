package dev.tamp.ir.random;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.random.RandomProgram.Feature;
import java.util.ArrayList;
import java.util.List;

/** Chooses a function's signature, and writes its way in and out. It calls only earlier functions. */
final class FunctionGenerator {
    /** The size of the largest {@code va_list}, which is AArch64's. */
    private static final int VA_LIST_SIZE = 32;

    private FunctionGenerator() {}

    static World.Callee generate(World world) {
        Dice dice = world.dice;
        int regionCount = dice.below(3);
        Signature call = callSignature(world, regionCount);
        int fixedCount =
                call.isVariadic() ? call.fixedCount() : call.parameters().size();
        Function function = world.module.newFunction(
                world.newName("function"),
                world.linkage(),
                new Signature(call.parameters().subList(0, fixedCount), call.results(), call.fixedCount()));
        if (dice.oneIn(2)) {
            function.attributes().add(Function.Attribute.NO_INLINE);
        }
        Builder out = new Builder(function);
        Scope scope = new Scope(world, out);
        Accesses accesses = new Accesses(scope);
        Calls calls = new Calls(scope, accesses);
        for (int i = 0; i < fixedCount; i++) {
            AbiType type = call.parameters().get(i);
            if (i < regionCount) {
                accesses.addRegion(out.parameter(i));
                continue;
            }
            calls.consume(type, out.parameter(i));
            if (type instanceof AbiType.Aggregate aggregate) {
                calls.overwrite(out.parameter(i), dice.pick(aggregate.fields()));
            }
        }
        if (call.isVariadic()) {
            readVariadic(call.parameters().subList(fixedCount, call.parameters().size()), scope, calls);
        }
        ControlFlow flow = new ControlFlow(scope, accesses, calls, () -> leave(scope, calls));
        flow.body(dice.oneIn(4) ? dice.below(4) : dice.between(10, 70));
        scope.observeSince(0);
        leave(scope, calls);
        return new World.Callee(function, call, regionCount, flow.cost() + scope.mark());
    }

    private static void readVariadic(List<AbiType> types, Scope scope, Calls calls) {
        Builder out = scope.out;
        Value list = out.newSlot("arguments", VA_LIST_SIZE, Long.BYTES);
        out.emit(Opcode.VA_START, Type.VOID, null, list);
        for (AbiType type : types) {
            if (type instanceof AbiType.Aggregate aggregate) {
                Value copy = calls.newSlot(aggregate);
                out.emit(Opcode.VA_ARG, Type.VOID, type, list, copy);
                calls.consume(type, copy);
            } else {
                scope.add(out.emit(Opcode.VA_ARG, type.valueType(out.function().target()), type, list));
            }
        }
    }

    private static void leave(Scope scope, Calls calls) {
        Builder out = scope.out;
        Value checksum = out.addressOf(scope.world.checksum);
        out.store(
                checksum,
                out.binary(Opcode.ADD, out.binary(Opcode.MUL, out.load(Type.I32, checksum), 31), scope.digest));
        out.returnValues(out.function().signature().results().stream()
                .map(calls::produce)
                .toArray(Value[]::new));
    }

    private static Signature callSignature(World world, int regionCount) {
        Dice dice = world.dice;
        List<AbiType> parameters = new ArrayList<>();
        while (parameters.size() < regionCount) {
            parameters.add(AbiType.of(world.module.target().pointerType()));
        }
        for (int count = dice.oneIn(3) ? dice.between(7, 22) : dice.between(1, 4); count > 0; count--) {
            parameters.add(abiType(world, world.type()));
        }
        int fixedCount = Signature.NOT_VARIADIC;
        if (world.has(Feature.VARIADIC_CALLS) && dice.oneIn(4)) {
            fixedCount = parameters.size();
            for (int count = dice.below(14); count > 0; count--) {
                Type type = world.type();
                parameters.add(
                        abiType(world, type == Type.F32 ? Type.F64 : type.bits() < Integer.SIZE ? Type.I32 : type));
            }
        }
        return new Signature(parameters, dice.oneIn(6) ? List.of() : List.of(abiType(world, world.type())), fixedCount);
    }

    /** That scalar, or sometimes an aggregate. */
    private static AbiType abiType(World world, Type scalar) {
        if (world.has(Feature.AGGREGATES) && world.dice.oneIn(4)) {
            return aggregate(world);
        }
        boolean widened = scalar.isInteger() && scalar.bits() <= Integer.SIZE;
        AbiType.Extension extension = world.dice.oneIn(2) ? AbiType.Extension.SIGN : AbiType.Extension.ZERO;
        return new AbiType.Scalar(scalar, widened ? extension : AbiType.Extension.NONE);
    }

    private static AbiType.Aggregate aggregate(World world) {
        Dice dice = world.dice;
        List<AbiType.Field> fields = new ArrayList<>();
        Type type = world.type();
        boolean homogeneous = dice.oneIn(3);
        int end = 0;
        int alignment = 1;
        for (int count = dice.oneIn(6) ? dice.between(5, 12) : dice.between(1, 4); count > 0; count--) {
            type = homogeneous ? type : world.type();
            int fieldAlignment = world.module.target().alignmentOf(type);
            int offset = Math.ceilDiv(end, fieldAlignment) * fieldAlignment;
            fields.add(new AbiType.Field(offset, type));
            end = offset + type.size();
            alignment = Math.max(alignment, fieldAlignment);
        }
        return new AbiType.Aggregate(
                (long) Math.ceilDiv(end, alignment) * alignment, alignment, AbiType.Shape.STRUCT, fields);
    }
}
