package dev.tamp.codegen.legalize;

import dev.tamp.codegen.abi.CallingConvention;
import dev.tamp.codegen.abi.FunctionLowering;
import dev.tamp.ir.Function;
import dev.tamp.opt.manager.IrUnits;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.Pipeline;

/**
 * The passes that bring a function's IR down to what one target's instruction selector handles.
 *
 * <p>Run {@link #calls}, then any clean-up, then {@link #operations}, then only clean-up that keeps the code legal.
 */
public record Lowering(CallingConvention convention, Abilities abilities) {
    private static final String LOWER_CALLS = "lower-calls";
    private static final String LOWER_SWITCHES = "lower-switches";
    private static final String EXPAND_MEMORY = "expand-memory";
    private static final String EXPAND_ATOMICS = "expand-atomics";
    private static final String LEGALIZE = "legalize";

    public Pass<Function> calls() {
        return Pass.mandatory(LOWER_CALLS, "applies the calling convention")
                .obligation("a call and its callee agree on the signature; nothing else reaches a result's memory")
                .runs((function, _) -> {
                    FunctionLowering.run(function, convention);
                    return true;
                });
    }

    public Pipeline<Function> operations() {
        return Pipeline.of(
                IrUnits.FUNCTION,
                Pass.mandatory("align-stack", "over-allocates what needs more alignment than the stack has")
                        .obligation("the stack is aligned as the ABI says")
                        .follows(LOWER_CALLS, "copies of arguments may be over-aligned")
                        .runs((function, _) -> new StackLowering(code(function)).run()),
                Pass.mandatory(LOWER_SWITCHES, "turns switches into trees, bit tests and jump tables")
                        .obligation("each value reaches the same block with the same arguments")
                        .runs((function, context) -> SwitchLowering.run(
                                code(function), context.level().favorsSize())),
                Pass.mandatory(EXPAND_MEMORY, "turns copies and fills into loads and stores, or calls")
                        .obligation("no byte outside the ranges is touched; a move loads everything before it stores")
                        .follows(LOWER_CALLS, "arguments and results are copied")
                        .runs((function, context) -> new MemoryExpansion(
                                        code(function),
                                        legality(function),
                                        context.level().favorsSize())
                                .run()),
                Pass.mandatory(EXPAND_ATOMICS, "turns atomic operations that the target lacks into loops or calls")
                        .obligation("each remains one indivisible step, ordered at least as strongly")
                        .runs((function, _) -> new AtomicExpansion(code(function), legality(function)).run()),
                Pass.mandatory(LEGALIZE, "expands the operations and splits the types that the target lacks")
                        .obligation("each expansion agrees with the evaluator wherever that defines a result")
                        .follows(LOWER_CALLS, "wide arguments must be in pieces")
                        .follows(LOWER_SWITCHES, "a wide selector must have become comparisons")
                        .follows(EXPAND_MEMORY, "a fill multiplies")
                        .follows(EXPAND_ATOMICS, "an atomic access must not be split")
                        .runs((function, context) -> new TypeLegalization(
                                        code(function),
                                        legality(function),
                                        context.level().favorsSize())
                                .run()),
                Pass.mandatory("lower-selects", "turns the selects that the target lacks into branches")
                        .obligation("both values are computed before the branch")
                        .follows(LEGALIZE, "expansions select")
                        .runs((function, _) -> new SelectLowering(code(function), legality(function)).run()));
    }

    /** Under verification, fails if the function holds anything that the selector is promised not to meet. */
    public Pass<Function> check() {
        return Pass.mandatory("check-legal", "verifies that only legal operations and types are left")
                .obligation("it changes nothing")
                .follows(LEGALIZE, "that makes the code legal")
                .runs((function, context) -> {
                    if (context.options().verifyEach()) {
                        legality(function).check(function);
                    }
                    return false;
                });
    }

    private Code code(Function function) {
        return new Code(function, convention, abilities);
    }

    private Legality legality(Function function) {
        return new Legality(abilities, function.target());
    }
}
