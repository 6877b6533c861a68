package dev.tamp.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tamp.c.preprocess.IncludedFile;
import dev.tamp.cli.Invocation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code -M} options, and the rules for make that they ask for. */
final class DependencySettings {
    private static final int LINE_WIDTH = 76;

    private enum Mode {
        NONE,
        INSTEAD_OF_OUTPUT,
        BESIDE_OUTPUT
    }

    private final List<String> targets = new ArrayList<>();
    private Mode mode = Mode.NONE;
    private boolean systemHeaders;
    private boolean phonyTargets;
    private @Nullable String file;

    DependencySettings(OptionTable table) {
        table.flag("-M", () -> ask(Mode.INSTEAD_OF_OUTPUT, true));
        table.flag("-MM", () -> ask(Mode.INSTEAD_OF_OUTPUT, false));
        table.flag("-MD", () -> ask(Mode.BESIDE_OUTPUT, true));
        table.flag("-MMD", () -> ask(Mode.BESIDE_OUTPUT, false));
        table.flag("-MP", () -> phonyTargets = true);
        table.value("-MF", name -> file = name);
        table.value("-MT", targets::add);
        table.value("-MQ", target -> targets.add(quote(target)));
    }

    private void ask(Mode wanted, boolean withSystemHeaders) {
        mode = wanted;
        systemHeaders = withSystemHeaders;
    }

    boolean replacesOutput() {
        return mode == Mode.INSTEAD_OF_OUTPUT;
    }

    /** Writes the rule for {@code input}, if one is wanted. */
    void write(Input input, List<IncludedFile> headers, CcOptions options, Invocation invocation) {
        if (mode == Mode.NONE) {
            return;
        }
        String output = options.output();
        String destination;
        if (file != null) {
            destination = file;
        } else if (replacesOutput()) {
            destination = output == null ? Invocation.STANDARD_STREAM : output;
        } else {
            destination = output == null ? input.withSuffix(".d") : Input.replaceSuffix(output, ".d");
        }
        boolean namesOutput = options.stage() != CcOptions.Stage.PREPROCESS;
        String rule = rule(output != null && namesOutput ? output : input.withSuffix(".o"), input, headers);
        invocation.write(destination, out -> out.write(rule.getBytes(UTF_8)));
    }

    private String rule(String defaultTarget, Input input, List<IncludedFile> headers) {
        List<String> wanted = headers.stream()
                .filter(header -> systemHeaders || !header.system())
                .map(header -> quote(header.name()))
                .distinct()
                .toList();
        List<String> prerequisites = new ArrayList<>(wanted);
        if (!input.name().equals(Invocation.STANDARD_STREAM)) {
            prerequisites.addFirst(quote(input.name()));
        }
        StringBuilder rule = new StringBuilder(targets.isEmpty() ? quote(defaultTarget) : String.join(" ", targets));
        rule.append(':');
        int lineStart = 0;
        for (String prerequisite : prerequisites) {
            if (rule.length() - lineStart + prerequisite.length() >= LINE_WIDTH) {
                lineStart = rule.append(" \\\n").length();
            }
            rule.append(' ').append(prerequisite);
        }
        rule.append('\n');
        if (phonyTargets) {
            wanted.forEach(header -> rule.append(header).append(":\n"));
        }
        return rule.toString();
    }

    private static String quote(String name) {
        return name.replaceFirst("^(\\./+)+", "")
                .replaceAll("(\\\\*)([ \t])", "$1$1\\\\$2")
                .replace("#", "\\#")
                .replace("$", "$$");
    }
}
