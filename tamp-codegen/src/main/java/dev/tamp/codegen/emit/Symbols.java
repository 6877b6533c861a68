package dev.tamp.codegen.emit;

import dev.tamp.ir.Function;
import dev.tamp.ir.Symbol;

/** Writes what the linker must know about symbols. */
final class Symbols {
    private Symbols() {}

    /** Defines a function or variable here. */
    static void define(Assembly out, Symbol symbol) {
        if (symbol.alignment() > 1) {
            out.directive("balign").number(symbol.alignment()).end();
        }
        describe(out, symbol);
        if (symbol.linkage() != Symbol.Linkage.PRIVATE) {
            out.directive("type").symbol(symbol).text(symbol instanceof Function ? ", %function\n" : ", %object\n");
        }
        out.label(symbol);
    }

    /** Writes a symbol's linkage and visibility. */
    static void describe(Assembly out, Symbol symbol) {
        if (symbol.isLocal()) {
            return;
        }
        out.directive(symbol.linkage() == Symbol.Linkage.WEAK ? "weak" : "globl")
                .symbol(symbol)
                .end();
        if (symbol.visibility() != Symbol.Visibility.DEFAULT) {
            out.directive(symbol.visibility() == Symbol.Visibility.HIDDEN ? "hidden" : "protected")
                    .symbol(symbol)
                    .end();
        }
    }
}
