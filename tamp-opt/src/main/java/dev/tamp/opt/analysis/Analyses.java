package dev.tamp.opt.analysis;

import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.DominatorTree;
import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.opt.manager.Analysis;
import java.util.List;

/** The analyses of the IR, as passes declare them. */
public final class Analyses {
    public static final Analysis<Function, BlockOrder> ORDER =
            new Analysis<>("block-order", Function.class, (function, _) -> new BlockOrder(function));

    public static final Analysis<Function, DominatorTree> DOMINATORS = new Analysis<>(
            "dominators", Function.class, (function, facts) -> new DominatorTree(function, facts.get(ORDER)), ORDER);

    public static final Analysis<Function, Loops> LOOPS = new Analysis<>(
            "loops",
            Function.class,
            (function, facts) -> new Loops(function, facts.get(ORDER), facts.get(DOMINATORS)),
            ORDER,
            DOMINATORS);

    public static final Analysis<Function, BlockFrequency> FREQUENCY = new Analysis<>(
            "block-frequency",
            Function.class,
            (function, facts) -> new BlockFrequency(function, facts.get(ORDER), facts.get(LOOPS)),
            ORDER,
            LOOPS);

    public static final Analysis<Function, UseCounts> USE_COUNTS =
            new Analysis<>("use-counts", Function.class, (function, _) -> new UseCounts(function));

    public static final Analysis<Function, Uses> USES = new Analysis<>(
            "uses", Function.class, (function, facts) -> new Uses(function, facts.get(USE_COUNTS)), USE_COUNTS);

    public static final Analysis<Function, Aliasing> ALIASING = new Analysis<>(
            "aliasing", Function.class, (function, facts) -> new Aliasing(function, facts.get(ORDER)), ORDER);

    public static final Analysis<IrModule, CallGraph> CALL_GRAPH =
            new Analysis<>("call-graph", IrModule.class, (module, _) -> new CallGraph(module));

    /** What a pass preserves if it changes no block and no edge's ends. */
    public static final List<Analysis<?, ?>> CONTROL_FLOW = List.of(ORDER, DOMINATORS, LOOPS);

    private Analyses() {}
}
