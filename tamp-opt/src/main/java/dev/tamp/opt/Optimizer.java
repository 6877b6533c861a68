package dev.tamp.opt;

import dev.tamp.ir.IrModule;
import dev.tamp.opt.manager.IrUnits;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassManager;
import dev.tamp.opt.manager.PassOptions;
import dev.tamp.opt.manager.PassRegistry;
import dev.tamp.opt.manager.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs the IR passes on a module. */
public final class Optimizer {
    private Optimizer() {}

    /** The pipelines that {@link #optimize} runs, in order, for a {@link PassRegistry}. */
    public static List<Pipeline<?>> pipelines() {
        return Pipelines.STAGES.stream().<Pipeline<?>>map(Stage::pipeline).toList();
    }

    /** Optimizes the manager's module in place, as its options say, and verifies the result. */
    public static void optimize(PassManager manager) {
        run(manager, Pipelines.STAGES);
    }

    /**
     * Runs just the named passes, in the given order, on the manager's module.
     *
     * @throws IllegalArgumentException if a name is not that of an IR pass
     */
    public static void runPasses(PassManager manager, List<String> names) {
        PassRegistry registry = new PassRegistry(pipelines());
        List<Stage> stages = new ArrayList<>();
        for (String name : names) {
            Pass<?> pass = registry.named(name);
            stages.add(Pipelines.STAGES.stream()
                    .map(stage -> stage.only(pass.name()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow());
        }
        run(manager, stages);
    }

    private static void run(PassManager manager, List<Stage> stages) {
        IrModule module = manager.module();
        manager.print(PassOptions.Printing.BUILD, IrUnits.MODULE, module);
        for (Stage stage : stages) {
            if (manager.hasWork(stage.pipeline())) {
                stage.run(manager);
            }
        }
        manager.forEach(List.of(module), IrUnits.MODULE::verify);
    }
}
