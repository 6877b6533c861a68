package dev.tamp.opt;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.tamp.ir.IrModule;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import dev.tamp.ir.interpret.Interpreter;
import dev.tamp.ir.interpret.Termination;
import dev.tamp.ir.random.RandomProgram;
import dev.tamp.ir.text.IrPrinter;
import dev.tamp.opt.manager.Level;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassManager;
import dev.tamp.opt.manager.PassOptions;
import dev.tamp.opt.manager.PassRegistry;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** Random programs must print the same in the interpreter before and after any passes. */
class RandomProgramsTest {
    private static final int FIRST_SEED = Integer.getInteger("tamp.firstSeed", 0);
    private static final int SEEDS = Integer.getInteger("tamp.seeds", 25);
    private static final long STEPS = 50_000_000;
    private static final int PASSES_IN_A_SELECTION = 20;
    private static final PassRegistry REGISTRY = new PassRegistry(Optimizer.pipelines());

    @Test
    void everyLevelKeepsTheResult() {
        check((module, random) -> {
            List<String> names = REGISTRY.switchableNames();
            PassOptions options = PassOptions.builder()
                    .level(random.nextBoolean() ? Level.O2 : Level.values()[random.nextInt(Level.values().length)])
                    .disable(random.ints(random.nextInt(3), 0, names.size())
                            .mapToObj(names::get)
                            .toList())
                    .verifyEach(true)
                    .build();
            Optimizer.optimize(new PassManager(module, options));
            return options.level() + " without " + options.disabled();
        });
    }

    @Test
    void anySelectionOfPassesKeepsTheResult() {
        check((module, random) -> {
            List<Pass<?>> passes = REGISTRY.passes();
            List<String> names = random.ints(PASSES_IN_A_SELECTION, 0, passes.size())
                    .mapToObj(index -> passes.get(index).name())
                    .toList();
            Optimizer.runPasses(
                    new PassManager(
                            module,
                            PassOptions.builder()
                                    .level(Level.O3)
                                    .verifyEach(true)
                                    .build()),
                    names);
            return String.join(",", names);
        });
    }

    @Test
    void theOutputDoesNotDependOnTheNumberOfThreads() {
        for (int seed = 0; seed < 5; seed++) {
            assertEquals(optimized(seed, 1), optimized(seed, 4));
        }
    }

    private static String optimized(int seed, int threads) {
        IrModule module = program(seed);
        Optimizer.optimize(new PassManager(
                module, PassOptions.builder().level(Level.O2).threads(threads).build()));
        return IrPrinter.print(module);
    }

    private static IrModule program(int seed) {
        return RandomProgram.generate(seed, Target.of(Triple.values()[seed % Triple.values().length]));
    }

    /** The optimization says what it did. */
    private static void check(BiFunction<IrModule, SplittableRandom, String> optimization) {
        for (int i = 0; i < SEEDS; i++) {
            int seed = FIRST_SEED + i;
            IrModule module = program(seed);
            String expected = result(module);
            String done = assertDoesNotThrow(
                    () -> optimization.apply(module, new SplittableRandom(seed)), () -> "seed " + seed);
            assertEquals(expected, result(module), () -> "seed " + seed + ", " + done);
        }
    }

    private static String result(IrModule module) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        return assertInstanceOf(Termination.Exited.class, Interpreter.run(module, output, STEPS)) + "\n"
                + output.toString(StandardCharsets.UTF_8);
    }
}
