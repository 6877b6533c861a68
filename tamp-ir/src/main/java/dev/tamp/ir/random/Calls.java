package dev.tamp.ir.random;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Writes calls, and moves aggregates between memory and the scope. Padding is never read. */
final class Calls {
    private final Scope scope;
    private final Accesses accesses;
    private final Builder out;

    Calls(Scope scope, Accesses accesses) {
        this.scope = scope;
        this.accesses = accesses;
        this.out = scope.out;
    }

    void call(World.Callee callee) {
        List<AbiType> parameters = callee.call().parameters();
        List<Value> arguments = new ArrayList<>();
        for (AbiType type : parameters) {
            arguments.add(arguments.size() < callee.regionCount() ? accesses.region() : produce(type));
        }
        if (callee.call().returnsAggregate()) {
            arguments.add(newSlot((AbiType.Aggregate) callee.call().results().getFirst()));
        }
        Value address = scope.dice.oneIn(5)
                ? out.load(out.pointerType(), out.addressOf(scope.world.holding(callee.function())))
                : out.addressOf(callee.function());
        Value call = out.call(callee.call(), address, arguments.toArray(Value[]::new));
        for (AbiType result : callee.call().results()) {
            consume(result, result instanceof AbiType.Aggregate ? arguments.getLast() : call);
        }
        // The callee has changed only its own copies.
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i) instanceof AbiType.Aggregate aggregate && scope.dice.oneIn(2)) {
                consume(aggregate, arguments.get(i));
            }
        }
    }

    /** An argument or a result. */
    Value produce(AbiType type) {
        if (!(type instanceof AbiType.Aggregate aggregate)) {
            return scope.operand(type.valueType(scope.world.module.target()));
        }
        Value address = newSlot(aggregate);
        aggregate.fields().forEach(field -> overwrite(address, field));
        return address;
    }

    void overwrite(Value aggregate, AbiType.Field field) {
        out.store(out.offset(aggregate, field.offset()), scope.operand(field.type()));
    }

    /** Adds a received value, or each of its fields, to the scope. */
    void consume(AbiType type, Value received) {
        if (type instanceof AbiType.Aggregate aggregate) {
            aggregate
                    .fields()
                    .forEach(field -> scope.add(out.load(field.type(), out.offset(received, field.offset()))));
        } else {
            scope.add(received);
        }
    }

    Value newSlot(AbiType.Aggregate aggregate) {
        return out.newSlot("aggregate", aggregate.size(), aggregate.alignment());
    }
}
