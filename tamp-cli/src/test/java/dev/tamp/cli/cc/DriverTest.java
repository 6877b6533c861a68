package dev.tamp.cli.cc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.cli.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stages, inputs, outputs and failures. */
final class DriverTest {
    private Sandbox box;

    @BeforeEach
    void writeSources(@TempDir Path directory) {
        box = new Sandbox(directory);
        box.write("main.c", "int answer(void);\nint main(void) { return answer(); }\n");
        box.write("answer.c", "int answer(void) { return 42; }\n");
    }

    private int run(String program) {
        return box.execute(box.path(program).toString()).exitCode();
    }

    @Test
    void eachStageNamesItsOutputAfterItsInput() {
        box.cc("-S main.c").succeeded();
        box.cc("-c main.s answer.c").succeeded();
        box.cc("main.o answer.o").succeeded();
        assertThat(box.files()).containsExactly("a.out", "answer.c", "answer.o", "main.c", "main.o", "main.s");
        assertThat(run("a.out")).isEqualTo(42);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-static", "-static-pie", "-no-pie -fno-pic", "-pie -fPIE -pthread -rdynamic -s"})
    void linksEachKindOfExecutable(String flags) {
        box.cc(flags + " main.c answer.c -o program").succeeded();
        assertThat(run("program")).isEqualTo(42);
    }

    @Test
    void linksAgainstItsOwnSharedLibrary() {
        box.cc("-shared -fPIC answer.c -o libanswer.so -Wl,-soname,libanswer.so")
                .succeeded();
        box.cc("main.c -L. -lanswer -Xlinker -rpath -Xlinker $ORIGIN").succeeded();
        assertThat(run("a.out")).isEqualTo(42);
    }

    @Test
    void objectsMixWithThoseOfGcc() {
        box.execute("gcc", "-c", "main.c").succeeded();
        box.cc("-O2 main.o answer.c").succeeded();
        assertThat(run("a.out")).isEqualTo(42);
    }

    @Test
    void compilesItsOwnPreprocessedOutputAndItsOwnIr() {
        box.cc("-E main.c -o main.i").succeeded();
        box.cc("--emit-ir answer.c -o answer.ir").succeeded();
        box.cc("main.i answer.ir").succeeded();
        assertThat(run("a.out")).isEqualTo(42);
    }

    @Test
    void preprocessingApartChangesNothing() {
        box.cc("-E main.c -o elsewhere.i").succeeded();
        assertThat(box.cc("-O2 -S -o - elsewhere.i").succeeded())
                .isEqualTo(box.cc("-O2 -S -o - main.c").succeeded());
    }

    @Test
    void preprocessesAssemblyWithACapitalSuffix() {
        box.write("data.S", ".data\n.globl value\nvalue: .long VALUE\n.section .note.GNU-stack\n");
        box.write("answer.c", "extern int value;\nint answer(void) { return value; }\n");
        box.cc("-DVALUE=7 main.c answer.c data.S").succeeded();
        assertThat(run("a.out")).isEqualTo(7);
    }

    @Test
    void readsStandardInput() {
        assertThat(box.setInput("A B").cc("-E -P -DA=1 -Wp,-DB=2 -").succeeded())
                .isEqualToIgnoringNewLines("1 2");
        assertThat(box.cc("-c -").failed()).contains("-E or -x required");
        box.setInput("int main(void) { return 3; }").cc("-xc -").succeeded();
        assertThat(run("a.out")).isEqualTo(3);
    }

    @Test
    void responseFilesNestAndQuote() {
        box.write("outer", "\uFEFF-E\r\n-P @inner -");
        box.write("inner", "'-DA=x  y' -DB=\\\"s\\\" \"-DC='c'\"");
        assertThat(box.setInput("A B C").cc("@outer").succeeded()).isEqualToIgnoringNewLines("x y \"s\" 'c'");
        box.write("loop", "@loop");
        assertThat(box.cc("@loop").failed()).contains("name itself");
    }

    @Test
    void pathsMayHoldSpacesAndQuotes() {
        box.write("a \"b\" c/it's.c", "int main(void) { return 5; }");
        box.tamp("cc", "-g", "a \"b\" c/it's.c", "-o", "a \"b\" c/the program").succeeded();
        assertThat(run("a \"b\" c/the program")).isEqualTo(5);
    }

    @Test
    void writesRulesForMake() {
        box.write("a b/$one.h", "#include <stdio.h>\n");
        box.write("user.c", "#include \"a b/$one.h\"\n");
        assertThat(box.cc("-MM user.c").succeeded()).isEqualTo("user.o: user.c a\\ b/$$one.h\n");
        assertThat(box.cc("-M -MT $x -MQ $y user.c").succeeded())
                .startsWith("$x $$y: user.c")
                .contains("/stdio.h");
        box.cc("-MMD -MP -c user.c -o other.o").succeeded();
        assertThat(box.read("other.d")).isEqualTo("other.o: user.c a\\ b/$$one.h\na\\ b/$$one.h:\n");
        box.cc("-Wp,-MMD,rules -c user.c").succeeded();
        assertThat(box.read("rules")).startsWith("user.o: user.c");
    }

    @Test
    void anErrorLeavesNoOutputAndDoesNotStopOtherFiles() {
        box.write("bad.c", "int f(void) { return missing; }\n");
        assertThat(box.cc("-c bad.c answer.c").failed()).contains("bad.c:1:22: error:");
        assertThat(box.files()).containsExactly("answer.c", "answer.o", "bad.c", "main.c");
    }

    @Test
    void aFailedLinkLeavesNothing() {
        assertThat(box.setVariable("TMPDIR", ".").cc("main.c").failed()).contains("answer", "the linker");
        assertThat(box.files()).containsExactly("answer.c", "main.c");
    }

    @Test
    void aFailedAssemblerLeavesTheOldObject() {
        box.write("main.o", "old");
        box.writeScript("tools/as", "for last; do :; done; echo half >\"$last\"; echo broken >&2; exit 9");
        assertThat(box.cc("-B tools -c main.c").failed()).contains("broken", "exit code 9");
        assertThat(box.read("main.o")).isEqualTo("old");
        assertThat(box.files()).containsExactly("answer.c", "main.c", "main.o", "tools");
    }

    @Test
    void withoutBinutilsOnlyAssemblyCanBeMade() {
        box.setVariable("PATH", "/nowhere").cc("-S main.c").succeeded();
        assertThat(box.cc("-c main.c").failed()).contains("apt install binutils");
        assertThat(box.cc("--target=aarch64-linux-gnu x.o").failed()).contains("binutils-aarch64-linux-gnu");
    }

    @Test
    void namesThePackageOfAMissingCLibrary() {
        assertThat(box.cc("--target=riscv64 --sysroot=empty x.o").failed()).contains("libc6-dev-riscv64-cross");
        box.write("io.c", "#include <stdio.h>\n");
        assertThat(box.cc("--target=riscv32 --sysroot=empty -E io.c").failed()).contains("picolibc-riscv64");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            -c                                | no input files
            -c absent.c                       | cannot read absent.c: No such file or directory
            -S main.c -o /dev/full            | No space left on device
            -S main.c -o absent/main.s        | cannot write absent/main.s: No such file
            -c main.c -o main.c               | the same as the output file
            -c main.c answer.c -o both.o      | multiple files
            -c main.cpp                       | only C
            -c main.c -o                      | missing argument to '-o'
            -c main.c -fbogus                 | unrecognized command-line option '-fbogus'
            -c main.c -fsanitize=address      | '-fsanitize=address' is not supported
            -c main.c -std=c++17              | not supported
            -c main.c -m32                    | '-m32' is not supported
            -c main.c --target=vax            | unknown target 'vax'
            -c main.c --target=riscv32 -mabi=ilp32f | not supported for riscv32
            -c main.c --peephole-window=0     | whole number
            -c main.c --no-opt=dcx            | did you mean 'dce'?
            """)
    void refusesClearly(String arguments, String message) {
        assertThat(box.cc(arguments).failed()).startsWith("tamp: error: ").contains(message);
    }

    @Test
    void answersWhatBuildSystemsAsk() {
        assertThat(box.cc("--target=armv7-unknown-linux-gnueabihf -dumpmachine").succeeded())
                .isEqualTo("arm-linux-gnueabihf\n");
        assertThat(Path.of(box.cc("-print-libgcc-file-name").succeeded().strip()))
                .isRegularFile();
        assertThat(Path.of(box.cc("-print-prog-name=ld").succeeded().strip())).isExecutable();
        assertThat(box.cc("-v").err()).contains("gcc version 12");
        assertThat(box.cc("-Wl,--version").succeeded()).startsWith("GNU ld");
        assertThat(box.cc("-v -E -xc /dev/null").err()).contains("<...> search starts here:", " /usr/include\n");
        String version = box.setInput("__GNUC__ . __GNUC_MINOR__ . __GNUC_PATCHLEVEL__")
                .cc("-E -P -")
                .succeeded();
        assertThat(box.cc("-dumpfullversion").succeeded()).isEqualToIgnoringWhitespace(version);
    }

    @Test
    void mapsThePrefixesOfFileNames() {
        box.write("src/deep/name.c", "__FILE__");
        assertThat(box.cc("-E -P -ffile-prefix-map=src=a -fmacro-prefix-map=src/deep=b src/deep/name.c")
                        .succeeded())
                .isEqualToIgnoringNewLines("\"b/name.c\"");
    }

    @Test
    void followsTheEnvironment() {
        box.write("found/it.h", "__DATE__");
        box.setVariable("CPATH", "found").setVariable("SOURCE_DATE_EPOCH", "86400");
        assertThat(box.setInput("#include <it.h>").cc("-E -P -").succeeded()).contains("\"Jan  2 1970\"");
    }
}
