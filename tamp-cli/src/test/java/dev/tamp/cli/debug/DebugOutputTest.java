package dev.tamp.cli.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.cli.Outcome;
import dev.tamp.cli.Sandbox;
import dev.tamp.ir.Triple;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What -g adds to object files, and what it leaves alone. */
final class DebugOutputTest {
    @ParameterizedTest
    @EnumSource
    void addsValidSectionsToTheSameCode(Triple triple, @TempDir Path directory) {
        Sandbox box = new Sandbox(directory);
        // readelf cannot apply x86-64's relocation for thread-local variables, which DebuggerTest covers.
        String flags = "--target=" + triple + (triple == Triple.X86_64 ? " -D_Thread_local=" : "");
        for (String file : List.of("variables.c", "frames.c", "steps.c")) {
            box.write(file, Debuggee.source(file));
            for (String level : List.of("-O0", "-O2")) {
                String compile = flags + " -c " + level + " " + file;
                box.cc(compile + " -o plain.o").succeeded();
                box.cc(compile + " -g -o debug.o").succeeded();
                assertThat(box.execute("readelf", "-x.text", "debug.o").succeeded())
                        .as(compile)
                        .isEqualTo(box.execute("readelf", "-x.text", "plain.o").succeeded());
                Outcome dump = box.execute("readelf", "--debug-dump", "debug.o");
                assertThat(dump.succeeded()).contains("DW_TAG_subprogram", "DW_CFA_def_cfa", file);
                assertThat(dump.err()).as(compile).isEmpty();
            }
        }
    }

    @Test
    void prefixMapsMakeOutputIndependentOfTheDirectory(@TempDir Path directory) {
        String first = assemblyIn(directory.resolve("first"));
        assertThat(first).contains("\"/src/steps.c\"", "\"/src\"").isEqualTo(assemblyIn(directory.resolve("second")));
    }

    private static String assemblyIn(Path directory) {
        new Sandbox(directory).write("steps.c", Debuggee.source("steps.c"));
        String source = directory.resolve("steps.c").toString();
        return new Sandbox(directory)
                .tamp("cc", "-g", "-O2", "-S", "-o-", "-fdebug-prefix-map=" + directory + "=/src", source)
                .succeeded();
    }

    @Test
    void theLastLevelCounts(@TempDir Path directory) {
        Sandbox box = new Sandbox(directory);
        box.write("empty.c", "");
        assertThat(box.cc("-S -o- -g3 -g0 empty.c").succeeded()).doesNotContain(".debug_info");
        assertThat(box.cc("-S -o- -g0 -gdwarf-5 empty.c").succeeded()).contains(".debug_info");
        box.cc("-c -ggdb empty.c").succeeded();
        assertThat(box.cc("-c -gstabs empty.c").failed()).contains("-gstabs");
    }

    @Test
    void assemblySourcesGetLines(@TempDir Path directory) {
        Sandbox box = new Sandbox(directory);
        box.write("code.S", "#define NOTHING nop\n\nstart: NOTHING\n");
        box.cc("-c -g code.S").succeeded();
        assertThat(box.execute("addr2line", "-e", "code.o", "0").succeeded()).endsWith("code.S:3\n");
    }

    @Test
    void ownAssemblyCanBeAssembledAgain(@TempDir Path directory) {
        Sandbox box = new Sandbox(directory);
        box.write("é \"x\".c", "\nint zero(void) { return 0; }\n");
        box.tamp("cc", "-S", "-g", "-o", "zero.s", "é \"x\".c").succeeded();
        box.cc("-c -g zero.s").succeeded();
        assertThat(box.execute("addr2line", "-e", "zero.o", "0").succeeded()).endsWith("é \"x\".c:2\n");
    }
}
