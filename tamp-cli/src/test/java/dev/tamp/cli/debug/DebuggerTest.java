package dev.tamp.cli.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.ir.Triple;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What gdb makes of programs built with -g. */
final class DebuggerTest {
    private static final Pattern LISTED_LINE = Pattern.compile("(?m)^(\\d+)\t");

    @ParameterizedTest
    @EnumSource
    void showsVariablesAndTypes(Triple triple, @TempDir Path directory) {
        Debuggee program = new Debuggee(directory, triple, "variables.c", "-g");
        String session = program.debug(
                "break " + program.place("inner"),
                "break " + program.place("outer"),
                "break " + program.place("fill"),
                "break combine",
                "break " + program.place("triangle"),
                "continue",
                "info locals",
                "print ratios",
                "print *first.next",
                "print hidden",
                "whatis last",
                "whatis size",
                "ptype greeting",
                "ptype function",
                "continue",
                "print shadowed + counter",
                "continue",
                "print result",
                "continue",
                "print pair",
                "print large.items[0]",
                "print calls",
                "finish",
                "continue",
                "info locals");
        assertThat(session)
                .containsSubsequence(
                        "shadowed = 2",
                        "colour = BLUE",
                        "flags = {low = 5, middle = -3, wide = 549755813888, {number = 16961, bytes = \"AB\"}}",
                        "\"hello\"",
                        "truth = true",
                        "aligned = 64",
                        "precise = 1.25",
                        "complex = 1 + 2i",
                        "lanes = {1, 2, 3, 4}",
                        "<triangle>",
                        "shadowed = 1",
                        "= {{1, 2, 3}, {4, 5, 6.5}}",
                        "= {value = 2, next = 0x0}",
                        "= (struct opaque *) 0x0",
                        "type = node_t",
                        "type = volatile size_t",
                        "type = const char *",
                        "type = int (*)(int)",
                        "= 10\n",
                        "= {items = {9, 0, 0, 0, 0, 0}}",
                        "scale=0.5, letter=120 'x') at " + program.place("combine"),
                        "= {left = 3, right = 4}",
                        "= 9\n",
                        "= 40\n",
                        "Value returned is $9 = 123",
                        "table = {{0, 1, 2}, {10, 11, 12}}\n");
    }

    @Test
    void showsThreadLocalVariables(@TempDir Path directory) {
        Debuggee program = new Debuggee(directory, Triple.X86_64, "variables.c", "-g");
        assertThat(program.debug("break main", "continue", "print per_thread")).contains("$1 = 11");
    }

    @ParameterizedTest
    @EnumSource
    void stepsFromStatementToStatement(Triple triple, @TempDir Path directory) {
        Debuggee program = new Debuggee(directory, triple, "steps.c", "-g");
        List<Integer> expected = Stream.of(
                        "start for if then for if else for while switch case break while main-call store return"
                                .split(" "))
                .map(program::line)
                .toList();
        List<String> commands = new ArrayList<>(List.of("break main", "continue"));
        commands.addAll(Collections.nCopies(expected.size() - 1, "next"));
        assertThat(LISTED_LINE
                        .matcher(program.debug(commands.toArray(String[]::new)))
                        .results())
                .map(found -> Integer.valueOf(found.group(1)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "X86_64, -O0",
        "X86_64, -Og",
        "X86_64, -O1",
        "X86_64, -O3",
        "X86_64, -Os -fno-asynchronous-unwind-tables",
        "AARCH64, -O2",
        "RISCV64, -O2",
        "RISCV32, -Oz",
        "ARMV7, -O2"
    })
    void stopsInInlinedCodeAndTracesThroughIt(Triple triple, String flags, @TempDir Path directory) {
        Debuggee program = new Debuggee(directory, triple, "steps.c", "-g " + flags);
        String session = program.debug(
                "break inlined",
                "break leaf",
                "break " + program.place("store"),
                "continue",
                "continue",
                "backtrace",
                "continue");
        assertThat(session)
                .containsSubsequence(
                        "Breakpoint 1, inlined",
                        "#0  leaf",
                        "inlined (",
                        program.place("inlined-call"),
                        "middle (",
                        program.place("middle-call"),
                        "main () at " + program.place("main-call"),
                        "Breakpoint 3, main () at " + program.place("store"));
    }

    @Test
    void firstLevelGivesLinesButNoVariables(@TempDir Path directory) {
        Debuggee program = new Debuggee(directory, Triple.X86_64, "steps.c", "-g1");
        assertThat(program.debug("break leaf", "continue", "backtrace"))
                .contains("leaf () at " + program.place("leaf"), "main () at " + program.place("main-call"));
    }
}
