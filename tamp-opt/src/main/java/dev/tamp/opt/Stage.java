package dev.tamp.opt;

import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.opt.manager.PassManager;
import dev.tamp.opt.manager.Pipeline;
import java.util.List;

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

    private static void runOn(List<Function> functions, Pipeline<Function> pipeline, PassManager manager) {
        manager.forEach(functions, function -> {
            manager.run(pipeline, function);
            // This also resolves every replaced operand, so that other threads can read the body without writing.
            function.renumber();
        });
    }
}
