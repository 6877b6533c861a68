package dev.tamp.opt;

import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.CallGraph;
import dev.tamp.opt.manager.PassManager;
import dev.tamp.opt.manager.Pipeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pipeline, and the units of a module that it runs on. */
sealed interface Stage {
    Pipeline<?> pipeline();

    void run(PassManager manager);

    /** Runs once, on the module. */
    record WholeModule(Pipeline<IrModule> pipeline) implements Stage {
        @Override
        public void run(PassManager manager) {
            manager.forEach(List.of(manager.module()), module -> manager.run(pipeline, module));
        }
    }

    /** Runs on all functions in parallel. */
    record EachFunction(Pipeline<Function> pipeline) implements Stage {
        @Override
        public void run(PassManager manager) {
            manager.prepare(pipeline);
            runOn(manager.module().definedFunctions(), pipeline, manager);
        }
    }

    /** Runs on callees before their callers, and in parallel on the functions of one {@linkplain CallGraph tier}. */
    record CalleesFirst(Pipeline<Function> pipeline) implements Stage {
        @Override
        public void run(PassManager manager) {
            manager.prepare(pipeline);
            for (List<Function> tier : manager.analyze(Analyses.CALL_GRAPH).tiers()) {
                runOn(tier, pipeline, manager);
            }
        }
    }

    /** A stage that runs just one of this one's passes, in the same way; null if it has none of that name. */
    default @Nullable Stage only(String name) {
        if (pipeline().passes().stream().noneMatch(pass -> pass.name().equals(name))) {
            return null;
        }
        return switch (this) {
            case WholeModule stage -> new WholeModule(only(stage.pipeline, name));
            case EachFunction stage -> new EachFunction(only(stage.pipeline, name));
            case CalleesFirst stage -> new CalleesFirst(only(stage.pipeline, name));
        };
    }

    private static <U> Pipeline<U> only(Pipeline<U> pipeline, String name) {
        return Pipeline.of(
                pipeline.kind(),
                pipeline.passes().stream()
                        .filter(pass -> pass.name().equals(name))
                        .findFirst()
                        .orElseThrow());
    }

    private static void runOn(List<Function> functions, Pipeline<Function> pipeline, PassManager manager) {
        manager.forEach(functions, function -> {
            manager.run(pipeline, function);
            function.reorderBlocks(new BlockOrder(function).blocks());
            // This also resolves every replaced operand, so that other threads can read the body without writing.
            function.renumber();
        });
    }
}
