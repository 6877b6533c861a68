package dev.tamp.ir.verify;

import dev.tamp.ir.Block;
import dev.tamp.ir.Function;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Value;
import dev.tamp.ir.text.IrPrinter;
import org.jspecify.annotations.Nullable;

/** A broken invariant. The message names the symbol, block and instruction as the printed IR does. */
public final class VerificationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String problem;
    private final transient Symbol symbol;
    private final transient @Nullable Block block;
    private final transient @Nullable Value value;

    VerificationException(String problem, Symbol symbol, @Nullable Block block, @Nullable Value value) {
        super(problem + "\n  in " + place(symbol, block, value));
        this.problem = problem;
        this.symbol = symbol;
        this.block = block;
        this.value = value;
    }

    private static String place(Symbol symbol, @Nullable Block block, @Nullable Value value) {
        return block != null && symbol instanceof Function function
                ? IrPrinter.describe(function, block, value)
                : IrPrinter.name(symbol);
    }

    /** What is wrong, without where. */
    public String problem() {
        return problem;
    }

    public Symbol symbol() {
        return symbol;
    }

    public @Nullable Block block() {
        return block;
    }

    /** The instruction or parameter at fault, if the fault lies in one. */
    public @Nullable Value value() {
        return value;
    }
}
