package dev.tamp.c.lower;

import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.FunctionSymbol;
import dev.tamp.c.ast.Place;
import dev.tamp.c.ast.Stmt;
import dev.tamp.c.type.CType;
import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.InlineAsm;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the IR of expressions. An aggregate's value is the address of its bytes. */
final class ExpressionLowering {
    private final FunctionLowering function;
    private final Builder builder;
    private final PlaceLowering places;
    private final Map<Integer, Value> temporaries = new HashMap<>();

    ExpressionLowering(FunctionLowering function, PlaceLowering places) {
        this.function = function;
        this.builder = function.builder();
        this.places = places;
    }

    Value value(Expr expression) {
        return switch (expression) {
            case Expr.Literal literal -> builder.constant(literal.value());
            case Expr.Load load -> places.load(load.place(), places.locate(load.place()));
            case Expr.Binary binary -> binary(binary);
            case Expr.Convert convert ->
                convert(value(convert.operand()), convert.operand().type(), convert.type());
            case Expr.AddressOf address -> places.locate(address.place()).address();
            case Expr.Call call -> call(call);
            case Expr.Assign assign -> assign(assign);
            case Expr.Temporary temporary -> Objects.requireNonNull(temporaries.get(temporary.id()));
            case Expr.Update update -> update(update);
            case Expr.Compare compare ->
                builder.convert(Opcode.ZEXT, compare.type().valueType(), truth(compare));
            case Expr.Logical logical ->
                choose(
                        logical,
                        Expr.Literal.of(1, logical.type(), logical.location()),
                        Expr.Literal.of(0, logical.type(), logical.location()));
            case Expr.Conditional choice -> choose(choice.condition(), choice.whenTrue(), choice.whenFalse());
            case Expr.Unary unary -> builder.unary(unary.opcode(), value(unary.operand()));
            case Expr.Expect expect -> value(expect.operand());
            case Expr.Sequence sequence -> {
                value(sequence.first());
                yield value(sequence.second());
            }
            case Expr.Let let -> {
                bind(let.name(), value(let.value()));
                yield value(let.body());
            }
            case Expr.Reinterpret cast -> reinterpret(cast);
            case Expr.Compose compose -> compose(compose);
            case Expr.Intrinsic intrinsic -> intrinsic(intrinsic);
            case Expr.ArgumentPack pack -> packCount(pack);
            case Expr.VaArg argument -> variadicArgument(argument);
            case Expr.Statements statements -> function.statementExpression(statements);
            case Expr.LabelAddress label -> builder.addressOf(function.module().label(label.target()));
            case Place place -> places.locate(place).address();
        };
    }

    /** The value, safe from what is evaluated later. */
    Value snapshot(Value value, CType type) {
        return type.isAggregate() ? places.copyOf(Location.raw(value, type.alignment()), type) : value;
    }

    private Value bind(Expr.Temporary name, Value value) {
        Value kept = snapshot(value, name.type());
        temporaries.put(name.id(), kept);
        return kept;
    }

    /** Ends the current block with a jump that depends on whether the integer is zero. */
    void branch(Expr condition, Block whenTrue, Block whenFalse, float probability) {
        switch (condition) {
            case Expr.Literal literal -> builder.jump(literal.value().isZero() ? whenFalse : whenTrue);
            case Expr.Expect expect -> branch(expect.operand(), whenTrue, whenFalse, expect.probability());
            case Expr.Logical logical -> {
                // Only the outcome that needs both operands says anything about each.
                float each = logical.isAnd() == (probability > 0.5f) ? probability : Edge.UNKNOWN;
                Block second = builder.newBlock();
                branch(logical.left(), logical.isAnd() ? second : whenTrue, logical.isAnd() ? whenFalse : second, each);
                builder.atEnd(second);
                branch(logical.right(), whenTrue, whenFalse, probability);
            }
            case Expr.Compare test
            when isZeroTest(test) -> {
                boolean isNegation = test.opcode() == Opcode.EQ;
                float inner = isNegation && probability >= 0 ? 1 - probability : probability;
                branch(test.left(), isNegation ? whenFalse : whenTrue, isNegation ? whenTrue : whenFalse, inner);
            }
            case Expr.Convert wider
            when wider.operand().type().isInteger()
                    && wider.type().size() >= wider.operand().type().size() ->
                branch(wider.operand(), whenTrue, whenFalse, probability);
            default -> {
                Value truth = condition instanceof Expr.Compare compare
                        ? truth(compare)
                        : builder.binary(Opcode.NE, value(condition), 0);
                Block from = builder.branch(truth, whenTrue, whenFalse).block();
                if (probability >= 0) {
                    from.successor(0).setProbability(probability);
                    from.successor(1).setProbability(1 - probability);
                }
            }
        }
    }

    private static boolean isZeroTest(Expr.Compare compare) {
        return (compare.opcode() == Opcode.EQ || compare.opcode() == Opcode.NE)
                && compare.right() instanceof Expr.Literal literal
                && literal.value().isZero();
    }

    private Value truth(Expr.Compare compare) {
        return builder.binary(compare.opcode(), value(compare.left()), value(compare.right()));
    }

    private Value choose(Expr condition, Expr whenTrue, Expr whenFalse) {
        Block first = builder.newBlock();
        Block second = builder.newBlock();
        Block join = builder.newBlock();
        CType type = whenTrue.type();
        Location copy = type.isAggregate() ? places.temporary(type) : null;
        Value result = copy != null
                ? copy.address()
                : type.isVoid() ? function.nothing() : join.addParameter(type.valueType());
        branch(condition, first, second, Edge.UNKNOWN);
        for (Block arm : List.of(first, second)) {
            builder.atEnd(arm);
            Value value = value(arm == first ? whenTrue : whenFalse);
            if (copy != null) {
                places.store(copy, null, type, value);
            }
            builder.jump(join, join.parameters().isEmpty() ? new Value[0] : new Value[] {value});
        }
        builder.atEnd(join);
        return result;
    }

    private Value binary(Expr.Binary binary) {
        Value result = builder.binary(binary.opcode(), value(binary.left()), value(binary.right()));
        return binary.promise() == null ? result : result.with(binary.promise());
    }

    Value convert(Value value, CType from, CType to) {
        if (to.isVoid() || to.isAggregate()) {
            return to.isVoid() ? function.nothing() : value;
        }
        Opcode opcode = Expr.Convert.opcode(from, to);
        return opcode == null ? value : builder.convert(opcode, to.valueType(), value);
    }

    private Value reinterpret(Expr.Reinterpret cast) {
        CType from = cast.operand().type();
        Value value = value(cast.operand());
        if (from.isAggregate() && cast.type().isAggregate()) {
            return places.copyOf(Location.raw(value, from.alignment()), cast.type());
        }
        return places.fromBits(
                from.isAggregate() ? places.toBits(value, from, cast.type().valueType()) : value, cast.type());
    }

    private Value compose(Expr.Compose compose) {
        Location result = places.temporary(compose.type());
        CType element = compose.type().element();
        for (int i = 0; i < compose.lanes().size(); i++) {
            Value lane = value(compose.lanes().get(i));
            places.store(result.plus(builder, i * element.size()), null, element, lane);
        }
        return result.address();
    }

    private Value assign(Expr.Assign assign) {
        Value value = value(assign.value());
        Location target = places.locate(assign.target());
        function.at(assign.location());
        return places.store(assign.target(), target, value);
    }

    private Value update(Expr.Update update) {
        Location target = places.locate(update.target());
        if (PlaceLowering.isAtomic(update.target())) {
            return updateAtomically(update, target);
        }
        Value old = bind(update.old(), places.load(update.target(), target));
        Value stored = places.store(update.target(), target, value(update.replacement()));
        return update.yieldsOld() ? old : stored;
    }

    private Value updateAtomically(Expr.Update update, Location target) {
        CType type = update.target().type();
        Type bits = places.atomicType(update.target());
        Block retry = builder.newBlock();
        Block done = builder.newBlock();
        Value expected = retry.addParameter(bits);
        builder.jump(retry, builder.load(bits, target.address(), PlaceLowering.sequential(target)));
        builder.atEnd(retry);
        Value old = bind(update.old(), places.fromBits(expected, type));
        Value replacement = value(update.replacement());
        Value found = builder.emit(
                Opcode.COMPARE_EXCHANGE,
                bits,
                PlaceLowering.sequential(target),
                target.address(),
                expected,
                places.toBits(replacement, type, bits));
        builder.branch(builder.binary(Opcode.EQ, found, expected), done, retry)
                .block()
                .successor(1)
                .setArguments(found);
        builder.atEnd(done);
        return update.yieldsOld() ? old : replacement;
    }

    private Value call(Expr.Call call) {
        FunctionSymbol named = call.function();
        Value callee = named == null ? value(call.callee()) : null;
        List<Value> arguments = new ArrayList<>();
        List<CType> types = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            if (argument instanceof Expr.ArgumentPack pack && !pack.isCount()) {
                arguments.addAll(function.packValues());
                types.addAll(function.packTypes());
            } else {
                arguments.add(value(argument));
                types.add(argument.type());
            }
        }
        Value destination =
                call.type().isAggregate() ? places.temporary(call.type()).address() : null;
        if (destination != null) {
            arguments.add(destination);
        }
        function.at(call.location());
        Function copy = named == null ? null : function.module().privateCopy(named, types);
        if (callee == null) {
            callee = copy != null ? builder.addressOf(copy) : value(call.callee());
        }
        Signature signature =
                AbiTypes.signature(call.type(), types, copy != null ? Signature.NOT_VARIADIC : fixedCount(call));
        Value result = builder.call(signature, callee, arguments.toArray(Value[]::new));
        if (named != null && named.has(AttributeKind.NORETURN)) {
            builder.unreachable();
            function.startUnreachable();
        }
        return destination != null ? destination : result;
    }

    private Value packCount(Expr.ArgumentPack pack) {
        if (!pack.isCount()) {
            function.module().error(pack.location(), "'__builtin_va_arg_pack' must be a variadic argument of a call");
        }
        return builder.constant(pack.type().valueType(), function.packTypes().size());
    }

    /** A function without a prototype may be variadic, which only x86-64 needs to be told. */
    private int fixedCount(Expr.Call call) {
        if (call.signature().isVariadic()) {
            return call.signature().parameters().size();
        }
        boolean isKnown = call.signature().hasPrototype()
                || (call.function() instanceof FunctionSymbol named && named.body() != null);
        return !isKnown && builder.function().target().triple() == Triple.X86_64
                ? call.arguments().size()
                : Signature.NOT_VARIADIC;
    }

    private Value intrinsic(Expr.Intrinsic intrinsic) {
        Value[] operands = new Value[intrinsic.operands().size()];
        Arrays.setAll(operands, i -> value(intrinsic.operands().get(i)));
        function.at(intrinsic.location());
        if (intrinsic.opcode() == Opcode.STACK_ALLOCATE) {
            return builder.stackAllocate(
                    operands[0], Objects.requireNonNull(intrinsic.access()).alignment());
        }
        if (intrinsic.opcode() == Opcode.IS_CONSTANT) {
            return builder.convert(
                    Opcode.ZEXT,
                    intrinsic.type().valueType(),
                    builder.emit(Opcode.IS_CONSTANT, Type.BOOL, null, operands));
        }
        Value result = builder.emit(intrinsic.opcode(), intrinsic.type().valueType(), intrinsic.access(), operands);
        if (intrinsic.opcode().isTerminator()) {
            function.startUnreachable();
        }
        return result;
    }

    private Value variadicArgument(Expr.VaArg argument) {
        Value list = value(argument.list());
        CType type = argument.type();
        if (!type.isAggregate()) {
            return builder.emit(Opcode.VA_ARG, type.valueType(), AbiTypes.of(type), list);
        }
        Value copy = places.temporary(type).address();
        builder.emit(Opcode.VA_ARG, Type.VOID, AbiTypes.of(type), list, copy);
        return copy;
    }

    void asm(Stmt.Asm asm) {
        List<InlineAsm.Operand> operands = asm.code().operands();
        List<Value> inputs = new ArrayList<>();
        List<Location> outputs = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            Expr operand = asm.operands().get(i);
            if (operands.get(i).givesResult()) {
                outputs.add(places.locate(operand));
            }
            if (operands.get(i).takesValue()) {
                Value value = operands.get(i).givesResult()
                        ? places.load((Place) operand, outputs.getLast())
                        : value(operand);
                inputs.add(places.toBits(value, operand.type(), operands.get(i).type()));
            }
        }
        function.at(asm.location());
        Value instruction =
                builder.emit(Opcode.ASM, asm.code().instructionType(), asm.code(), inputs.toArray(Value[]::new));
        for (int i = 0, result = 0; i < operands.size(); i++) {
            if (operands.get(i).givesResult() && asm.operands().get(i) instanceof Place place) {
                Value bits = builder.result(instruction, result, operands.get(i).type());
                places.store(place, outputs.get(result++), places.fromBits(bits, place.type()));
            }
        }
    }
}
