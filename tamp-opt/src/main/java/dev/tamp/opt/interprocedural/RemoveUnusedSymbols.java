package dev.tamp.opt.interprocedural;

import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Label;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.SymbolUses;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Level;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Keeps the symbols that other modules can name and all that those lead to, and removes the rest. */
public final class RemoveUnusedSymbols {
    public static final Pass<IrModule> PASS = Pass.optimization(
                    "unused-symbols", "Removes the local functions and variables that nothing uses")
            .obligation("No exported or retained symbol, constructor or destructor leads to what is removed.")
            .applies(Applicability.ALWAYS)
            .runs(RemoveUnusedSymbols::run);

    private RemoveUnusedSymbols() {}

    private static boolean run(IrModule module, PassContext context) {
        Set<Symbol> used = new HashSet<>();
        List<Symbol> pending = new ArrayList<>();
        Consumer<Symbol> use = symbol -> {
            if (used.add(symbol)) {
                pending.add(symbol);
            }
        };
        SymbolUses.forEachRoot(module, use);
        for (Symbol symbol : module.symbols()) {
            if (!isDispensable(symbol, context.level())) {
                use.accept(symbol);
            }
        }
        while (!pending.isEmpty()) {
            switch (pending.removeLast()) {
                case Label label -> use.accept(label.function());
                case Function function -> {
                    for (Value value : function.floatingValues()) {
                        if (value.is(Opcode.SYMBOL)) {
                            use.accept(value.symbol());
                        }
                    }
                }
                case Symbol other -> SymbolUses.forEachNamedBy(other, use);
            }
        }
        int before = module.symbols().size();
        module.removeSymbols(symbol -> !used.contains(symbol));
        return module.symbols().size() < before;
    }

    /** At -O0 a debugger may want anything that the source defines, but for the inline functions of headers. */
    private static boolean isDispensable(Symbol symbol, Level level) {
        if (symbol.linkage() == Symbol.Linkage.INLINE_ONLY || symbol.linkage() == Symbol.Linkage.PRIVATE) {
            return true;
        }
        return symbol.isLocal()
                && (level != Level.O0
                        || (symbol instanceof Function function
                                && (function.has(Function.Attribute.INLINE_HINT)
                                        || function.has(Function.Attribute.ALWAYS_INLINE))));
    }
}
