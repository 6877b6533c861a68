package dev.tamp.cli.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.tamp.cli.Outcome;
import dev.tamp.ir.Triple;
import dev.tamp.toolchain.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks diagnostics, IR and assembly against a file's directives. */
final class Expectations {
    private static final boolean UPDATE = Boolean.getBoolean("tamp.update");
    private static final Pattern DIAGNOSTIC =
            Pattern.compile("^(?:\\S.*?:(\\d+):\\d+|tamp): (?:fatal )?(error|warning): (.*)", Pattern.MULTILINE);

    private Expectations() {}

    static void checkDiagnostics(TestFile file, Outcome outcome) {
        assertThat(outcome.err()).doesNotContain("internal error");
        List<Directive> awaited = new ArrayList<>(file.directives("error", "warning"));
        for (Matcher reported = DIAGNOSTIC.matcher(outcome.err()); reported.find(); ) {
            int line = reported.group(1) == null ? 0 : Integer.parseInt(reported.group(1));
            Directive match = awaited.stream()
                    .filter(directive -> lineOf(directive) == line
                            && directive.key().equals(reported.group(2))
                            && directive.pattern().matcher(reported.group(3)).find())
                    .findFirst()
                    .orElseGet(() -> fail("unexpected: %s\n\nin:\n%s", reported.group(), outcome.err()));
            awaited.remove(match);
        }
        assertThat(awaited).as("missing from:\n%s", outcome.err()).isEmpty();
        assertThat(outcome.exitCode())
                .as(outcome.err())
                .isEqualTo(file.directives("error").isEmpty() ? 0 : 1);
    }

    private static int lineOf(Directive directive) {
        return directive.qualifier().isEmpty() ? directive.line() : Integer.parseInt(directive.qualifier());
    }

    /** Whether the file has patterns of a kind, {@code ir} or {@code asm}, for the target. */
    static boolean hasPatterns(TestFile file, String kind, Triple triple) {
        return file.directives(kind, kind + "-not").stream().anyMatch(directive -> appliesTo(directive, triple));
    }

    static void checkPatterns(TestFile file, String kind, Triple triple, String whole) {
        String text = whole;
        int position = 0;
        for (Directive directive : file.directives("function", kind, kind + "-not")) {
            if (directive.key().equals("function")) {
                text = function(kind, directive.value().strip(), whole);
                position = 0;
            } else if (appliesTo(directive, triple)) {
                boolean wanted = directive.key().equals(kind);
                Matcher matcher = directive.pattern().matcher(text);
                if (text.isEmpty() || matcher.find(wanted ? position : 0) != wanted) {
                    fail(
                            "%s\ndoes not hold in:\n%s",
                            directive, text.isEmpty() ? "a function missing from\n" + whole : text);
                }
                position = wanted ? matcher.end() : position;
            }
        }
    }

    private static boolean appliesTo(Directive directive, Triple triple) {
        return directive.qualifier().isEmpty() || Targets.triple(directive.qualifier()) == triple;
    }

    private static String function(String kind, String name, String whole) {
        String syntax = kind.equals("ir") ? "^[^\\s;][^\\n]*?@%s\\([^\\n]*\\{$.*?^}" : "^%s:.*?\\.size\\b";
        Matcher matcher = Pattern.compile(syntax.replace("%s", Pattern.quote(name)), Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(whole);
        return matcher.find() ? matcher.group() : "";
    }

    static boolean hasGolden(TestFile file, String kind) {
        return file.directives("golden").stream()
                .anyMatch(directive -> directive.value().strip().equals(kind));
    }

    static void checkGolden(TestFile file, String text) throws IOException {
        Path golden = Path.of(file.path().toString().replaceFirst("\\.\\w+$", ".golden"));
        if (UPDATE) {
            Files.writeString(golden, text);
        }
        assertThat(golden).as("dev/files --update rewrites this").hasContent(text);
    }
}
