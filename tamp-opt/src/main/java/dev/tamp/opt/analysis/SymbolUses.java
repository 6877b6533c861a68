package dev.tamp.opt.analysis;

import dev.tamp.ir.Alias;
import dev.tamp.ir.Datum;
import dev.tamp.ir.Global;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Symbol;
import java.util.function.Consumer;

/** The places outside function bodies that refer to symbols. */
public final class SymbolUses {
    private SymbolUses() {}

    /** Reports the symbols that the program needs whatever its code does: retained ones, constructors, destructors. */
    public static void forEachRoot(IrModule module, Consumer<Symbol> action) {
        module.symbols().stream().filter(Symbol::isRetained).forEach(action);
        module.constructors().forEach(hook -> action.accept(hook.function()));
        module.destructors().forEach(hook -> action.accept(hook.function()));
    }

    /** Reports the symbols that an initializer or an alias names. */
    public static void forEachNamedBy(Symbol symbol, Consumer<Symbol> action) {
        if (symbol instanceof Alias alias) {
            action.accept(alias.target());
        } else if (symbol instanceof Global global) {
            for (Datum datum : global.contents()) {
                if (datum instanceof Datum.Address address) {
                    action.accept(address.target());
                    if (address.base() != null) {
                        action.accept(address.base());
                    }
                }
            }
        }
    }

    public static void forEachOutsideCode(IrModule module, Consumer<Symbol> action) {
        forEachRoot(module, action);
        module.symbols().forEach(symbol -> forEachNamedBy(symbol, action));
    }
}
