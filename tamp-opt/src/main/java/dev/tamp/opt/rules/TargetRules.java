package dev.tamp.opt.rules;

import dev.tamp.ir.Function;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.List;

/** Rules that leave the common form for one that a target does in fewer instructions. They run once loops are done. */
public final class TargetRules {
    /** On these targets an operation on 32 bits clears the upper half of its register. */
    private static final String ZERO_EXTENSION_IS_FREE = """
            (sext x) => (zext x) if (nonneg x)
            """;

    private static final String SIGN_EXTENSION_IS_FREE = """
            (zext x) => (sext x) if (word x) (nonneg x)
            """;

    /** A scaled field of bits takes one shift less, if addressing cannot do the scaling and any mask is an immediate. */
    private static final String MASKS_ARE_FREE = """
            (shl (zext! (and! (lshr! x A) B)) C) => (zext (and (lshr x (sub A (trunc:x C))) (shl B (trunc:x C)))) if (ugt C 3) (ule C (zext:C A)) (ult A width) (ule B (lshr -1 A))
            """;

    static final List<Rule> X86 = RuleParser.parse(ZERO_EXTENSION_IS_FREE + MASKS_ARE_FREE);
    static final List<Rule> RISCV64 = RuleParser.parse(SIGN_EXTENSION_IS_FREE);
    private static final RuleSet FOR_X86 = new RuleSet(X86);
    private static final RuleSet FOR_RISCV64 = new RuleSet(RISCV64);
    private static final RuleSet FOR_OTHERS = new RuleSet(RuleParser.parse(ZERO_EXTENSION_IS_FREE));

    public static final Pass<Function> PASS = Pass.optimization(
                    "target-rules", "Picks the extensions and shifts that the target does best")
            .obligation("The result equals the original wherever that is defined.")
            .requires(Analyses.ORDER, Analyses.USE_COUNTS)
            .preserves(Analyses.CONTROL_FLOW)
            .follows("widen-counters", "it looks for signed extensions")
            .runs(TargetRules::run);

    private TargetRules() {}

    private static boolean run(Function function, PassContext context) {
        RuleSet rules = switch (function.target().triple()) {
            case X86_64 -> FOR_X86;
            case RISCV64 -> FOR_RISCV64;
            default -> FOR_OTHERS;
        };
        return Simplify.rewrite(function, context, rules, (_, _) -> null);
    }
}
