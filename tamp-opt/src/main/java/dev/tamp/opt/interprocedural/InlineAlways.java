package dev.tamp.opt.interprocedural;

import dev.tamp.ir.Detail;
import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Value;
import dev.tamp.opt.manager.Pass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Inlines what the program demands and the optimizer has left, and then drops the bodies that served only that. */
public final class InlineAlways {
    public static final Pass<IrModule> PASS = Pass.mandatory(
                    "always-inline", "Inlines the functions that demand it, and drops inline-only bodies")
            .obligation("As for inline. A cycle of such functions is entered once, and then stays a call.")
            .runs((module, _) -> new InlineAlways().run(module));

    private final Set<Function> started = new HashSet<>();
    private final Set<Function> copyable = new HashSet<>();
    private boolean changed;

    private InlineAlways() {}

    private boolean run(IrModule module) {
        List<Function> functions = module.definedFunctions();
        functions.forEach(this::inlineInto);
        for (Function function : functions) {
            if (function.linkage() == Symbol.Linkage.INLINE_ONLY) {
                function.discardBody();
                function.setLinkage(Symbol.Linkage.EXTERNAL);
                changed = true;
            }
        }
        return changed;
    }

    private static boolean demandsInlining(@Nullable Detail detail) {
        return detail instanceof Function function
                && function.has(Function.Attribute.ALWAYS_INLINE)
                && function.isDefined();
    }

    private void inlineInto(Function caller) {
        if (!started.add(caller)) {
            return;
        }
        if (caller.floatingValues().stream().anyMatch(value -> demandsInlining(value.detail()))) {
            List<Value> calls = new ArrayList<>();
            for (Value call : CallSites.in(caller)) {
                if (call.operand(0).detail() instanceof Function callee && demandsInlining(callee)) {
                    inlineInto(callee);
                    if (copyable.contains(callee)) {
                        calls.add(call);
                    }
                }
            }
            CallSites.inline(caller, calls);
            caller.removeUnreachableBlocks();
            caller.renumber();
            changed |= !calls.isEmpty();
        }
        if (demandsInlining(caller) && Body.of(caller).canBeCopied()) {
            copyable.add(caller);
        }
    }
}
