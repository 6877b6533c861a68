package dev.tamp.codegen.legalize;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.interpret.Interpreter;
import dev.tamp.ir.interpret.Termination;
import dev.tamp.ir.random.RandomProgram;
import dev.tamp.opt.manager.Level;
import dev.tamp.opt.manager.Pass;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A random program behaves the same after each of the lowering passes as it did before them. */
final class RandomProgramsTest {
    private static final long PROGRAM_COUNT = Long.getLong("tamp.programs", 6);
    private static final long STEP_LIMIT = 100_000_000;

    private record Behaviour(Termination termination, String output) {
        static Behaviour of(IrModule module) {
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            return new Behaviour(Interpreter.run(module, output, STEP_LIMIT), output.toString(UTF_8));
        }

        /** A select may have an arbitrary condition if nothing uses its result, but the interpreter stops at a branch on one. */
        boolean branchedArbitrarily() {
            return termination instanceof Termination.Undefined undefined
                    && undefined.reason().startsWith("the condition is an arbitrary value");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tamp.codegen.legalize.Machine#all")
    void eachPassKeepsBehaviour(Machine machine) {
        for (long seed = 1; seed <= PROGRAM_COUNT; seed++) {
            Behaviour original = Behaviour.of(RandomProgram.generate(seed, machine.target()));
            assertThat(original.termination()).isInstanceOf(Termination.Exited.class);
            for (int count = 1; count <= machine.passes().size(); count++) {
                List<Pass<Function>> passes = machine.passes().subList(0, count);
                IrModule module = RandomProgram.generate(seed, machine.target());
                module.definedFunctions().forEach(function -> machine.run(passes, module, function, Level.O2));
                Behaviour lowered = Behaviour.of(SimulatedRegisters.applyTo(module));
                if (lowered.branchedArbitrarily()
                        && passes.stream().anyMatch(pass -> pass.name().equals("lower-selects"))) {
                    assertThat(original.output()).startsWith(lowered.output());
                } else {
                    assertThat(lowered)
                            .as("seed %d after %s", seed, passes.getLast())
                            .isEqualTo(original);
                }
            }
        }
    }
}
