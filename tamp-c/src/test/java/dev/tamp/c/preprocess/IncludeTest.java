package dev.tamp.c.preprocess;

import static dev.tamp.c.preprocess.Harness.expand;
import static dev.tamp.c.preprocess.Harness.messages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.c.COptions;
import dev.tamp.c.COptions.SearchGroup;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncludeTest {
    private final Path directory;
    private final COptions.Builder options;

    IncludeTest(@TempDir Path directory) {
        this.directory = directory;
        options = Harness.options(directory);
    }

    private void write(String name, String content) throws IOException {
        Path path = directory.resolve(name);
        Files.createDirectories(path.getParent());
        Files.writeString(path, content);
    }

    @Test
    void searchesTheGroupsInOrder() throws IOException {
        for (SearchGroup group : List.of(SearchGroup.values()).reversed()) {
            write(group + "/x.h", group + "\n#if __has_include_next(<x.h>)\n#include_next <x.h>\n#endif");
            options.includeDirectory(group, group.name());
        }
        options.includeDirectory(SearchGroup.USER, "AFTER");
        assertThat(expand("#include \"x.h\"\n|\n#include <x.h>", options))
                .isEqualTo("QUOTE USER SYSTEM STANDARD AFTER | USER SYSTEM STANDARD AFTER");
    }

    @Test
    void quotedNamesAreRelativeToTheIncludingFile() throws IOException {
        write("my dir/a.h", "#define NAME \"b.h\"\n#include NAME");
        write("my dir/b.h", "__FILE__ __INCLUDE_LEVEL__ __BASE_FILE__");
        assertThat(expand("#include \"my dir/a.h\"", options)).isEqualTo("\"my dir/b.h\" 2 \"main.c\"");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            '#ifndef G;#define G;x;#endif'               => x x
            '#if !defined(G);#define G;x;#endif'         => x x
            '#pragma once;x'                             => x
            'y;#ifndef G;#define G;x;#endif'             => y x y y x
            '#ifndef G;#define G;x;#endif;y'             => x y y x y
            '#ifndef G;#define G;x;#else;y;#endif'       => x y x
            '#if !defined G || 1;#define G;x;#endif'     => x x x
            '#if !defined G TAIL;#define G;x;#endif'     => x x x
            """)
    void onlyATrueGuardKeepsAFileOut(String lines, String expected) throws IOException {
        write("a.h", lines.replace(';', '\n'));
        String source = """
                #define TAIL
                #include "a.h"
                #undef TAIL
                #define TAIL || 1
                #include "./a.h"
                #undef G
                #include "a.h"
                """;
        assertThat(expand(source, options)).isEqualTo(expected);
    }

    @Test
    void listsEachIncludedFileOnce() throws IOException {
        write("first.h", "");
        write("a.h", "#include <s.h>\n#include <stddef.h>");
        write("sys/s.h", "#include \"t.h\"");
        write("sys/t.h", "");
        options.includeDirectory(SearchGroup.SYSTEM, "sys").forcedInclude("first.h");
        Harness harness = new Harness("#include \"a.h\"\n#include \"a.h\"", options);
        harness.tokens();
        assertThat(harness.preprocessor.includedFiles())
                .containsExactly(
                        new IncludedFile("first.h", false),
                        new IncludedFile("a.h", false),
                        new IncludedFile("sys/s.h", true),
                        new IncludedFile("sys/t.h", true));
    }

    @Test
    void messagesTraceIncludesAndSpareSystemHeaders() throws IOException {
        write("a.h", "\n#include \"b.h\"");
        write("b.h", "#error stop\n#pragma GCC system_header\n#define X 1\n#define X 2");
        assertThat(messages("#include \"a.h\"", options)).isEqualTo("""
                In file included from a.h:2,
                                 from main.c:1:
                b.h:1:2: error: #error stop
                    1 | #error stop
                      |  ^
                """);
    }

    @Test
    void endlessInclusionIsRefused() throws IOException {
        write("a.h", "#include \"a.h\"\n#include \"a.h\"");
        assertThat(messages("#include \"a.h\"", options)).contains("fatal error: #include nests more than 200 deep");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            X86_64,  8, 64,  -128, -2147483648
            AARCH64, 8, 113, 0,    0
            RISCV64, 8, 113, 0,    -2147483648
            RISCV32, 4, 113, 0,    -2147483648
            ARMV7,   4, 53,  0,    0
            """)
    void ownHeadersDescribeTheTarget(Triple triple, int pointerSize, int precision, int charMin, long wideMin) {
        StringBuilder source = new StringBuilder();
        for (String name :
                "float iso646 limits stdalign stdarg stdatomic stdbool stddef stdint stdnoreturn".split(" ", -1)) {
            source.append("#include <").append(name).append(".h>\n");
        }
        source.append("""
                #if SIZE_MAX >> (8 * %d - 1) == true and ULONG_MAX == UINTPTR_MAX and LDBL_MANT_DIG == %d \\
                    and CHAR_MIN == %d and WCHAR_MIN == %d and INT64_MIN == LLONG_MIN
                right
                #endif
                """.formatted(pointerSize, precision, charMin, wideMin));
        assertThat(expand(source.toString(), COptions.builder(Target.of(triple), directory)))
                .endsWith(" right");
    }
}
