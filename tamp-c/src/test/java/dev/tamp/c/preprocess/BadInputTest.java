package dev.tamp.c.preprocess;

import static dev.tamp.c.preprocess.Harness.messages;
import static dev.tamp.c.preprocess.Harness.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tamp.c.COptions;
import dev.tamp.c.source.FatalErrorException;
import dev.tamp.c.source.WarningOptions;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            a /* b                     => 1:3: fatal error: unterminated comment
            a L"b                      => 1:3: error: missing terminating " character
            a @                        => 1:3: error: stray '@' in program
            “a”                        => 1:1: error: stray character U+201C in program
            `#include <none.h>`        => 1:10: fatal error: none.h: No such file or directory
            `#include none`            => 1:10: error: expected "FILENAME" or <FILENAME>
            `#what`                    => 1:2: error: invalid preprocessing directive #what
            `#if 1`                    => 1:1: error: unterminated conditional
            `#endif`                   => 1:1: error: #endif without #if
            `#if 1;#else;#elif;#endif` => 3:2: error: #elif after #else
            `#if 1 2;#endif`           => 1:7: error: missing binary operator before '2'
            `#if 1.0;#endif`           => 1:5: error: invalid integer constant '1.0'
            `#if 1 / 0;#endif`         => 1:10: error: division by zero
            `#define 1`                => 1:9: error: macro names must be identifiers
            `#define F(a, a)`          => 1:14: error: duplicate macro parameter 'a'
            `#define F(a) #b`          => 1:14: error: '#' is not followed by a macro parameter
            `#define A a ##`           => 1:13: error: '##' cannot appear at either end
            `#define A 1;#define A 2`  => 2:9: warning: 'A' redefined
            `#define F(a);F(1, 2)`     => 2:1: error: macro 'F' takes 1 argument(s), but got 2
            `#define F(a);F(1`         => 2:1: error: unterminated argument list of macro 'F'
            `#line x`                  => 1:2: error: expected a line number
            `#pragma GCC poison a;a`   => 2:1: error: attempt to use poisoned 'a'
            """)
    void reportsTheCauseAndItsPlace(String lines, String expected) {
        assertThat(messages(lines.replace(';', '\n'))).startsWith("main.c:" + expected);
    }

    @Test
    void tracesMacroExpansion() {
        assertThat(messages("#define CAT(a, b) a ## b\n#define BAD CAT(+, -)\n\tBAD"))
                .isEqualTo("""
                        main.c:1:21: error: pasting '+' and '-' does not give a valid token
                            1 | #define CAT(a, b) a ## b
                              |                     ^
                        main.c:2:13: note: in expansion of macro 'CAT'
                            2 | #define BAD CAT(+, -)
                              |             ^
                        main.c:3:2: note: in expansion of macro 'BAD'
                            3 | \tBAD
                              | \t^
                        """);
    }

    @Test
    void diagnosticPragmasHoldFromTheirLineOn() {
        String source = """
                #pragma GCC diagnostic push
                #pragma GCC diagnostic ignored "-Wundef"
                #if A
                #endif
                #pragma GCC diagnostic error "-Wundef"
                #if B
                #endif
                #pragma GCC diagnostic pop
                #if C
                #endif
                """;
        assertThat(messages(source, options().warnings(WarningOptions.DEFAULT.with("-Wundef"))))
                .doesNotContain("'A'")
                .contains("error: 'B' is not defined, so it is 0 [-Werror=undef]")
                .contains("warning: 'C' is not defined, so it is 0 [-Wundef]");
    }

    @Test
    void stopsAtTheErrorLimit() {
        assertThat(messages("@\n".repeat(10), options().errorLimit(3)))
                .contains("main.c:3:1", "too many errors")
                .doesNotContain("main.c:4:1");
    }

    @Test
    void refusesInputPastTheLimits() {
        assertThat(messages("#define F(x) x\n" + "F(".repeat(1001) + "F" + ")".repeat(1001)))
                .contains("macro arguments nest more than 1000 deep");
        assertThat(messages("#if " + "(".repeat(5000))).contains("#if nests more than 1000 deep");
        assertThat(messages("#define D(x) x x x x\n" + "D(".repeat(30) + "1" + ")".repeat(30)))
                .contains("macro expansion makes more than");
    }

    @Test
    void randomInputNeverCrashes() {
        String[] pieces = ("\n#define F(a,...) |\n#define G |\n#define H(a) |\n#if |\n#else|\n#endif|\n#elif |\n#line "
                        + "|\n# 1 \"x\" |\n#include |\n#pragma |\n#undef |\n|\n| |F|G|H|F(|H(|(|)|)|,|a|#|##|__VA_OPT__(|"
                        + "__VA_ARGS__|defined|_Pragma|__has_include|__has_attribute|__LINE__|\"s\"|\"|'|'c'|L|\\|\\\n|/|*|"
                        + "<|>|?|:|0|1|0x|-|%:|.|é|\\u12|\0|push_macro|GCC diagnostic |GCC poison ")
                .split("\\|", -1);
        Random random = new Random(1);
        for (int round = 0; round < 4000; round++) {
            StringBuilder source = new StringBuilder();
            for (int i = random.nextInt(60); i > 0; i--) {
                source.append(pieces[random.nextInt(pieces.length)]).append(random.nextBoolean() ? " " : "");
            }
            var options = options().set(COptions.Flag.PREDEFINED_MACROS, false);
            Harness harness = new Harness(source.toString(), options.set(COptions.Flag.ASSEMBLER, round % 4 == 0));
            boolean asText = round % 2 == 0;
            assertThatCode(() -> run(harness, asText)).as("%s", source).doesNotThrowAnyException();
        }
    }

    private static void run(Harness harness, boolean asText) throws IOException {
        try {
            if (asText) {
                harness.text(true, TextOptions.MacroDump.ALSO);
            } else {
                harness.tokens();
            }
        } catch (FatalErrorException _) {
            assertThat(harness.diagnostics.hasErrors()).isTrue();
        }
    }
}
