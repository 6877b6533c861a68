package dev.tamp.opt.rules;

import dev.tamp.ir.Function;
import dev.tamp.ir.Triple;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.manager.Pass;
import java.util.List;

/** Where the sign is known to be clear, picks the extension from 32 bits that the target gets for nothing. */
public final class ChooseExtensions {
    static final List<Rule> TO_ZERO = RuleParser.parse("(sext x) => (zext x) if (nonneg x)");
    static final List<Rule> TO_SIGN = RuleParser.parse("(zext x) => (sext x) if (word x) (nonneg x)");
    private static final RuleSet ZERO_IS_FREE = new RuleSet(TO_ZERO);
    private static final RuleSet SIGN_IS_FREE = new RuleSet(TO_SIGN);

    public static final Pass<Function> PASS = Pass.optimization(
                    "choose-extensions", "Extends a non-negative value in the cheaper way")
            .obligation("The sign bit is known to be clear.")
            .requires(Analyses.ORDER, Analyses.USE_COUNTS)
            .preserves(Analyses.CONTROL_FLOW)
            .follows("widen-counters", "it looks for signed extensions")
            .runs((function, context) -> Simplify.rewrite(
                    function,
                    context,
                    function.target().triple() == Triple.RISCV64 ? SIGN_IS_FREE : ZERO_IS_FREE,
                    (_, _) -> null));

    private ChooseExtensions() {}
}
