package dev.tamp.ir.interpret;

import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Value;
import java.util.List;
import java.util.Objects;

/** One call in progress. */
final class Frame {
    final Function function;

    /** The top of the stack before the call. */
    final long stackBase;

    /** Where the variadic arguments lie, one after another. */
    long variadicArguments;

    /** The instruction being run; while there is a callee, the call. */
    Value current;

    private final Bits[] values;

    Frame(Function function, long stackBase) {
        this.function = function;
        this.stackBase = stackBase;
        values = new Bits[function.valueCount()];
        current = start(function.entry());
    }

    private static Value start(Block block) {
        return Objects.requireNonNull(block.first());
    }

    Bits get(Value value) {
        return values[value.id()];
    }

    void set(Value value, Bits bits) {
        values[value.id()] = bits;
    }

    /** The operands of the current instruction. */
    Bits[] operands() {
        Bits[] operands = new Bits[current.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = get(current.operand(i));
        }
        return operands;
    }

    /** Gives the current instruction its result, and goes on to the next. */
    void complete(Bits result) {
        set(current, result);
        advance();
    }

    void advance() {
        current = Objects.requireNonNull(current.next());
    }

    /** Leaves the block by one of its edges, reading all arguments before writing any parameter. */
    void follow(int successor) {
        Edge edge = current.block().successor(successor);
        Bits[] arguments = new Bits[edge.argumentCount()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = get(edge.argument(i));
        }
        List<Value> parameters = edge.to().parameters();
        for (int i = 0; i < arguments.length; i++) {
            set(parameters.get(i), arguments[i]);
        }
        current = start(edge.to());
    }
}
