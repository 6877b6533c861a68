package dev.tamp.c.preprocess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.PragmaToken;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.source.Diagnostics;
import dev.tamp.c.source.FatalErrorException;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Runs the preprocessor on a file named main.c. */
final class Harness {
    private static final FeatureQueries FEATURES = new FeatureQueries() {
        @Override
        public boolean hasAttribute(String name) {
            return name.equals("packed");
        }

        @Override
        public boolean hasBuiltin(String name) {
            return name.equals("__builtin_expect");
        }
    };

    final StringBuilder messages = new StringBuilder();
    final Diagnostics diagnostics;
    final Preprocessor preprocessor;

    Harness(byte[] source, COptions.Builder builder) {
        COptions options = builder.build();
        diagnostics = new Diagnostics(
                options.warnings(), options.errorLimit(), diagnostic -> messages.append(diagnostic.render(false)));
        preprocessor = new Preprocessor("main.c", source, options, FEATURES, diagnostics);
    }

    Harness(String source, COptions.Builder options) {
        this(source.getBytes(StandardCharsets.UTF_8), options);
    }

    static COptions.Builder options() {
        return options(Path.of("no-such-directory"));
    }

    static COptions.Builder options(Path directory) {
        return COptions.builder(Target.of(Triple.X86_64), directory);
    }

    /** The tokens, separated by spaces, of a source that must give no message. */
    static String expand(String source, COptions.Builder options) {
        Harness harness = new Harness(source, options);
        String result = harness.tokens().stream()
                .map(token ->
                        token instanceof PragmaToken pragma ? pragma.operands().toString() : token.text())
                .collect(Collectors.joining(" "));
        assertThat(harness.messages.toString()).isEmpty();
        return result;
    }

    static String expand(String source) {
        return expand(source, options());
    }

    static String messages(String source, COptions.Builder options) {
        Harness harness = new Harness(source, options);
        harness.tokens();
        return harness.messages.toString();
    }

    static String messages(String source) {
        return messages(source, options());
    }

    /** The tokens up to the end or a fatal error. */
    List<Token> tokens() {
        List<Token> tokens = new ArrayList<>();
        try {
            for (Token token = preprocessor.next(); !token.is(TokenKind.END_OF_FILE); token = preprocessor.next()) {
                tokens.add(token);
            }
        } catch (FatalErrorException _) {
            assertThat(messages.toString()).contains("fatal error");
        }
        return tokens;
    }

    String text(boolean lineMarkers, TextOptions.MacroDump dump) throws IOException {
        var out = new ByteArrayOutputStream();
        preprocessor.writeText(out, new TextOptions(lineMarkers, dump));
        return out.toString(StandardCharsets.UTF_8);
    }
}
