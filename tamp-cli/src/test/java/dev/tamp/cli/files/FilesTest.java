package dev.tamp.cli.files;

import dev.tamp.cli.Outcome;
import dev.tamp.ir.Triple;
import dev.tamp.toolchain.Targets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;

/** Runs the sources under tests/ and examples/. */
final class FilesTest {
    private static final List<String> WANTED_WORDS =
            List.of(System.getProperty("tamp.files", "").split(" "));
    private static final String WANTED_TARGET = System.getProperty("tamp.target", "");

    @TestFactory
    Stream<DynamicTest> files() {
        return Stream.of("tests", "examples")
                .flatMap(folder -> TestFile.under(folder).stream())
                .filter(file -> WANTED_WORDS.stream().anyMatch(file.toString()::contains))
                .flatMap(file -> testsOf(file).stream());
    }

    private static List<DynamicTest> testsOf(TestFile file) {
        List<DynamicTest> tests = new ArrayList<>();
        tests.add(test(file + " to IR", () -> checkTranslation(file)));
        if (!file.directives("error").isEmpty()) {
            return tests;
        }
        for (Triple triple : file.targets()) {
            if (!WANTED_TARGET.isEmpty() && Targets.triple(WANTED_TARGET) != triple) {
                continue;
            }
            String name = file + " " + Targets.architectureName(triple) + " ";
            boolean golden = Expectations.hasGolden(file, "asm")
                    && triple == file.targets().getFirst();
            if (golden || Expectations.hasPatterns(file, "asm", triple)) {
                tests.add(test(name + "assembly", () -> checkAssembly(file, triple, golden)));
            }
            if (file.isProgram()) {
                for (String flag : Stream.concat(file.levels().stream(), file.passSelection().stream())
                        .toList()) {
                    tests.add(test(name + flag, () -> file.checkRun(triple, List.of(flag))));
                }
            }
        }
        return tests;
    }

    private static void checkTranslation(TestFile file) throws IOException {
        Triple triple = file.targets().getFirst();
        List<String> flags = new ArrayList<>(file.passSelection());
        flags.add("--emit-ir");
        Outcome outcome = file.tamp("cc", triple, flags);
        Expectations.checkDiagnostics(file, outcome);
        Expectations.checkPatterns(file, "ir", triple, outcome.out());
        if (Expectations.hasGolden(file, "ir")) {
            Expectations.checkGolden(file, outcome.out());
        }
    }

    private static void checkAssembly(TestFile file, Triple triple, boolean golden) throws IOException {
        String assembly = file.assembly(triple);
        Expectations.checkPatterns(file, "asm", triple, assembly);
        if (golden) {
            Expectations.checkGolden(file, assembly);
        }
    }

    /** Surefire reports a dynamic test by its number, so the failure must carry the name. */
    static DynamicTest test(String name, Executable check) {
        return DynamicTest.dynamicTest(name, () -> {
            try {
                check.execute();
            } catch (AssertionError failure) {
                AssertionError named = new AssertionError(name + ": " + failure.getMessage());
                named.setStackTrace(new StackTraceElement[0]);
                throw named;
            }
        });
    }
}
