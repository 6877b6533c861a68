package dev.tamp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.ir.Triple;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Profiles from the instrumented program's exit to the code that they change. */
final class ProfileTest {
    private static final String QUARTERS = """
            int total;
            void step(int i) { if (i % 4 == 0) total += 3; }
            void unused(void) { total = -1; }
            int main(void) {
                for (int i = 0; i < 100; i++) step(i);
                return total != 75;
            }
            """;

    private Sandbox box;

    @BeforeEach
    void openSandbox(@TempDir Path directory) {
        box = new Sandbox(directory);
    }

    private void train(String source) {
        box.write("p.c", source);
        box.cc("-O2 --verify-each -fprofile-generate=counts/deep p.c -o p").succeeded();
        run();
    }

    private void run() {
        Outcome outcome = box.execute(box.path("p").toString());
        outcome.succeeded();
        assertThat(outcome.err()).isEmpty();
    }

    private Outcome use(String flags) {
        return box.cc("--verify-each -fprofile-use=counts/deep p.c " + flags);
    }

    /** The IR as the profile leaves it. */
    private String annotated() {
        Outcome outcome = use("-O0 --emit-ir");
        assertThat(outcome.err()).isEmpty();
        return outcome.succeeded();
    }

    private Path profile() throws IOException {
        try (Stream<Path> files = Files.list(box.path("counts/deep"))) {
            return files.findFirst().orElseThrow();
        }
    }

    @Test
    void countsAddUpOverRunsAndSurviveTheTextForm() {
        train(QUARTERS);
        assertThat(annotated())
                .containsPattern("@step.* profile 100 ")
                .containsPattern("@unused.* cold profile 0 ")
                .contains("0.25", "0.75");
        run();
        box.write("p.ir", annotated());
        assertThat(box.cc("-O0 --emit-ir p.ir").succeeded()).containsPattern("@step.* profile 200 ");
    }

    @Test
    void everyLinuxTargetAddsToOneProfile() {
        box.write("p.c", QUARTERS);
        List<Triple> targets =
                Sandbox.targets().stream().filter(Triple::isLinux).toList();
        for (Triple triple : targets) {
            box.buildAndRun(triple, List.of("-O2", "-fprofile-generate=counts/deep", "p.c"))
                    .succeeded();
        }
        assertThat(annotated()).containsPattern("@step.* profile " + 100 * targets.size() + " ");
    }

    @Test
    void countsStayExactThroughForkLongjmpAndExit() {
        train("""
                #include <setjmp.h>
                #include <stdlib.h>
                #include <sys/wait.h>
                #include <unistd.h>
                static jmp_buf back;
                static int flock(int i) { return i; }
                void leave(int i) { if (flock(i) % 4 == 0) longjmp(back, 1); }
                void attempt(int i) { if (!setjmp(back)) leave(i); }
                void work(void) { for (int i = 0; i < 100; i++) attempt(i); }
                int main(void) {
                    work();
                    for (int i = 0; i < 8; i++) if (fork() == 0) { work(); exit(0); }
                    while (wait(0) > 0) {}
                    exit(0);
                }
                """);
        assertThat(annotated())
                .containsPattern("@work.* profile 9 ")
                .containsPattern("@flock.* profile 900 ")
                .containsPattern("(?s)@leave[^\n]* profile 900 [^}]*0\\.25");
    }

    @Test
    void objectsLinkWithAnotherCompiler() {
        box.write("p.c", QUARTERS);
        box.cc("-fprofile-generate=counts/deep -c p.c").succeeded();
        box.execute("gcc", "p.o", "-o", "p").succeeded();
        run();
        assertThat(annotated()).containsPattern("@step.* profile 100 ");
    }

    @Test
    void computedGotosAndSwitchesAreCounted() {
        train("""
                int interpret(const char *code) {
                    static void *const steps[] = {&&add, &&twice, &&end};
                    int value = 0;
                    goto *steps[*code++];
                add: value++; goto *steps[*code++];
                twice: value *= 2; if (value > 99) goto add; goto *steps[*code++];
                end: switch (value) { case 1: case 2: return 5; case 6: value = 0; default: return value; }
                }
                int main(void) { return interpret("\\0\\0\\0\\1\\2"); }
                """);
        assertThat(annotated()).containsSubsequence("indirect_jump", "probability 0.6,", "probability 0.2,");
        use("-O3 -o p").succeeded();
        run();
    }

    private void assertWarnsAndRuns(String warning) {
        Outcome outcome = use("-O2 -o p");
        outcome.succeeded();
        assertThat(outcome.err()).startsWith("p.c: warning: ").contains(warning).hasLineCount(1);
        run();
    }

    @Test
    void aMissingProfileWarnsUnlessSilenced() {
        box.write("p.c", QUARTERS);
        assertWarnsAndRuns("there is no profile");
        assertThat(use("-c -Wno-missing-profile").err()).isEmpty();
    }

    @Test
    void aChangedFunctionAloneLosesItsCounts() {
        train(QUARTERS);
        String changed = QUARTERS.replace("total += 3;", "total += 3; else if (i < 0) total = 0;");
        box.write("p.c", changed);
        assertWarnsAndRuns("is stale for 'step' [");
        assertThat(use("-O0 --emit-ir").out()).containsPattern("@main.* profile 1 ");
        train(changed);
        assertThat(annotated()).containsPattern("@main.* profile 1 ");
    }

    @Test
    void aDamagedProfileWarnsAndTheNextRunReplacesIt() throws IOException {
        train(QUARTERS);
        byte[] intact = Files.readAllBytes(profile());
        for (int i = 0; i < intact.length; i += 7) {
            Files.write(profile(), Arrays.copyOf(intact, i));
            assertThat(use("-O0 --emit-ir").err()).contains("ignoring the profile");
            byte[] damaged = intact.clone();
            damaged[i] ^= 2;
            Files.write(profile(), damaged);
            assertThat(use("-O0 --emit-ir").err())
                    .contains(i < 8 ? "not a profile" : i < 16 ? "this compiler reads version 1" : "damaged");
        }
        assertWarnsAndRuns("it is damaged");
        train(QUARTERS);
        assertThat(Files.readAllBytes(profile())).isEqualTo(intact);
    }

    @Test
    void anUnwritableProfileLeavesTheProgramItsResult() {
        box.write("counts", "a file is in the way");
        box.write("p.c", QUARTERS);
        box.cc("-fprofile-generate=counts p.c -o p").succeeded();
        Outcome outcome = box.execute(box.path("p").toString());
        outcome.succeeded();
        assertThat(outcome.err()).contains("cannot write the profile", "Not a directory");
    }

    private String guided(String function, String pass) {
        return use("-O2 -S --print-after=" + pass + " --print-function=" + function)
                .err();
    }

    private String plain(String function, String pass) {
        return box.cc("-O2 -S p.c --print-after=" + pass + " --print-function=" + function)
                .err();
    }

    @Test
    void hotCallsAreInlinedAndColdOnesAreNot() {
        train("""
                volatile int v;
                #define FOUR v += 1; v += 2; v += 3; v += 4;
                void large(void) { FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR FOUR }
                void modest(void) { FOUR FOUR }
                int main(int count, char **words) {
                    modest();
                    for (int i = 0; i < 100000; i++) { large(); if (count > 5) modest(); }
                }
                """);
        assertThat(plain("main", "inline")).contains("@large").doesNotContain("@modest");
        assertThat(guided("main", "inline")).doesNotContain("@large").containsOnlyOnce("@modest");
    }

    @Test
    void hotLoopsAreUnrolledAndColdOnesAreNot() {
        train("""
                volatile int v;
                __attribute__((noinline)) void hot(void) { for (int i = 0; i < 40; i++) v = i; }
                void cold(void) { for (int i = 0; i < 4; i++) v = i; }
                int main(void) { for (int i = 0; i < 1000; i++) hot(); }
                """);
        assertThat(plain("hot", "sink")).contains("branch");
        assertThat(guided("hot", "sink")).contains("store").doesNotContain("branch");
        assertThat(plain("cold", "sink")).contains("store").doesNotContain("branch");
        assertThat(guided("cold", "sink")).contains("branch");
    }

    @Test
    void probabilitiesDecideOnSelectsSwitchesAndLayout() {
        train("""
                volatile int v;
                #define ALONE __attribute__((noinline))
                ALONE int choose(int x, int y) { if (x == 77) y ^= 5; return y; }
                ALONE void dispatch(int x) {
                    switch (x) { case 0: v = 9; break; case 1: v++; break; case 2: v--; break; case 3: v *= 3; break;
                        case 4: v ^= 8; break; case 5: v |= 6; break; case 6: v &= 7; break; }
                }
                ALONE void order(int x) { if (x == 0) { v = 1111; v = 1; } else { v = 2222; } }
                int main(void) {
                    for (int i = 0; i < 1000; i++) { v = choose(i, i); dispatch(i % 50 ? 5 : i % 7); order(i == 9); }
                }
                """);
        assertThat(plain("choose", "sink")).contains("select");
        assertThat(guided("choose", "sink")).contains("branch").doesNotContain("select");
        String peeled = "(?s)dispatch:.*cmpl\\s+\\$5,.*jmpq?\\s+\\*";
        assertThat(box.cc("-O2 -S -o - p.c").succeeded())
                .doesNotContainPattern(peeled)
                .containsSubsequence("$2222", "$1111");
        assertThat(use("-O2 -S -o -").succeeded()).containsPattern(peeled).containsSubsequence("$1111", "$2222");
    }
}
