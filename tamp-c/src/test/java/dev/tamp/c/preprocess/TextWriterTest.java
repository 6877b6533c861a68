package dev.tamp.c.preprocess;

import static dev.tamp.c.preprocess.Harness.options;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.c.COptions.Flag;
import dev.tamp.c.preprocess.TextOptions.MacroDump;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextWriterTest {
    @Test
    void keepsApartTokensThatWouldJoin() throws IOException {
        String source = "#define ID(x) x\n-ID(-) ID(a)b ID(/)/ ID(.)ID(.). ID(L)\"s\" ID(1e)+ ID(f)(x)";
        assertThat(new Harness(source, options()).text(false, MacroDump.NONE))
                .isEqualTo("- - a b / / . . . L \"s\" 1e + f(x)\n");
    }

    @Test
    void readingTheTextAgainGivesTheSameTokensOnTheSameLines() throws IOException {
        String source = "#include <stddef.h>\n#define F(x) x linux\nF(a\n) b _Pragma(\"pack()\") c" + "\n".repeat(20)
                + "#undef linux\nlinux\n#line 5 \"odd \\\"name\\\".c\"\nd";
        String text = new Harness(source, options()).text(true, MacroDump.ALSO);
        assertThat(placedTokens(new Harness(text, options().set(Flag.PREPROCESSED, true))))
                .contains("linux@main.c:25", "d@odd \"name\".c:5")
                .isEqualTo(placedTokens(new Harness(source, options())));
    }

    private static List<String> placedTokens(Harness harness) {
        return harness.tokens().stream()
                .map(token -> {
                    var position = harness.diagnostics.sources().position(token.location());
                    return token + "@" + position.file() + ":" + position.line();
                })
                .toList();
    }

    @Test
    void dumpsTheMacrosInForceAtTheEnd() throws IOException {
        String source = "#define F( a , ... ) a  + /**/ 1\n#define GONE\n#undef GONE\ntext";
        assertThat(new Harness(source, options()).text(true, MacroDump.ONLY).lines())
                .contains("#define F(a,...) a + 1", "#define __GNUC__ 12", "#define __SIZE_TYPE__ long unsigned int")
                .allMatch(line -> line.startsWith("#define ") && !line.contains("GONE"));
    }

    @Test
    void assemblyKeepsItsCommentsAndOperands() throws IOException {
        String source = """
                #define N 4
                #define LOAD(r, n) mov %##r, #1; .L##n:
                # N isn't a directive
                  add $N, %eax
                LOAD(eax, 2) __ASSEMBLER__
                """;
        Harness harness = new Harness(source, options().set(Flag.ASSEMBLER, true));
        assertThat(harness.text(false, MacroDump.NONE))
                .isEqualTo("# 4 isn't a directive\n  add $4, %eax\nmov %eax, #1; .L2: 1\n");
        assertThat(harness.messages.toString()).isEmpty();
    }
}
