package dev.tamp.codegen.select;

import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.HashMap;
import java.util.Map;

/** The registers of the results of calls and inline assembly, whether they have one or several. */
final class Results {
    private record Key(Value producer, int index) {}

    private final Selection selection;
    private final Map<Key, Integer> registers = new HashMap<>();

    Results(Selection selection) {
        this.selection = selection;
    }

    int register(Value producer, int index, Type type) {
        return producer.type() != Type.VOID
                ? selection.define(producer)
                : registers.computeIfAbsent(new Key(producer, index), _ -> selection.temporary(type));
    }

    boolean isDemanded(Value producer, int index) {
        return producer.type() != Type.VOID
                ? selection.isDemanded(producer)
                : registers.containsKey(new Key(producer, index));
    }

    void select(Value result) {
        selection.copy(selection.define(result), register(result.operand(0), (int) result.immediate(), result.type()));
    }
}
