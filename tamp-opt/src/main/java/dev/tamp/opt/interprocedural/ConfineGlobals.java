package dev.tamp.opt.interprocedural;

import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Provenance;
import dev.tamp.opt.analysis.SymbolUses;
import dev.tamp.opt.manager.Pass;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the local variables whose address is never kept or passed on. No other pointer can reach those, and the ones
 * among them that nothing writes are constants.
 */
public final class ConfineGlobals {
    public static final Pass<IrModule> PASS = Pass.optimization(
                    "confine-globals", "Finds local variables that no pointer reaches, and those that never change")
            .obligation("The variable is local and not retained, and its address serves only to access it.")
            .preserves(List.of(Analyses.CALL_GRAPH))
            .follows("ssa", "an address in a slot would seem to escape")
            .runs((module, _) -> run(module));

    private ConfineGlobals() {}

    private static boolean run(IrModule module) {
        Set<Symbol> escaped = new HashSet<>();
        Set<Symbol> written = new HashSet<>();
        SymbolUses.forEachOutsideCode(module, escaped::add);
        for (Function function : module.definedFunctions()) {
            Provenance provenance = null;
            for (Value value : function.floatingValues()) {
                if (value.detail() instanceof Global global && isCandidate(global) && !escaped.contains(global)) {
                    provenance = provenance != null ? provenance : new Provenance(function, new BlockOrder(function));
                    if (provenance.escapes(value)) {
                        escaped.add(global);
                    } else if (provenance.mayChange(value)) {
                        written.add(global);
                    }
                }
            }
        }
        boolean changed = false;
        for (Symbol symbol : module.symbols()) {
            if (symbol instanceof Global global && isCandidate(global) && !escaped.contains(global)) {
                global.setConfined(true);
                // A large array of zeros would move from memory that costs nothing into the file.
                global.setReadOnly(!written.contains(global)
                        && !global.isThreadLocal()
                        && (!global.contents().isEmpty() || global.size() <= Type.V128.size()));
                changed = true;
            }
        }
        return changed;
    }

    private static boolean isCandidate(Global global) {
        return global.isLocal() && global.isDefined() && !global.isReadOnly() && global.section() == null;
    }
}
