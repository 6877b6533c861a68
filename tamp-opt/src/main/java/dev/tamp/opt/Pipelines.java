package dev.tamp.opt;

import dev.tamp.ir.Function;
import dev.tamp.opt.manager.IrUnits;
import dev.tamp.opt.manager.Pipeline;
import java.util.List;

/** The order of the IR passes. */
public final class Pipelines {
    /** Tidies what a lowering has left. It may create any operation. */
    public static final Pipeline<Function> CLEANUP = Pipeline.of(IrUnits.FUNCTION);

    /** Tidies legalized code: it creates no operation or type that was absent, and leaves switches alone. */
    public static final Pipeline<Function> LEGAL_CLEANUP = Pipeline.of(IrUnits.FUNCTION);

    static final List<Stage> STAGES = List.of();

    private Pipelines() {}
}
