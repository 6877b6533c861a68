package dev.tamp.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;

/** Nesting is refused past its limit, while flat constructs may be of any length. */
final class LimitsTest {
    private static final int LONG = 20_000;

    private static String function(String body) {
        return "int f(int x) { " + body + " return x; }";
    }

    private static List<String> nested(int depth) {
        return List.of(
                function("x = " + "(".repeat(depth) + "x" + ")".repeat(depth) + ";"),
                function("x = " + "- ".repeat(depth) + "x;"),
                function("x = ".repeat(depth) + "1;"),
                function("x = " + "x ? 1 : ".repeat(depth) + "2;"),
                function("{".repeat(depth) + "}".repeat(depth)),
                function("while (x) ".repeat(depth) + ";"),
                "int " + "(".repeat(depth) + "x" + ")".repeat(depth) + ";",
                "int x = " + "{".repeat(depth) + "1" + "}".repeat(depth) + ";",
                "struct { ".repeat(depth) + "int x; " + "} x; ".repeat(depth),
                "__typeof__(".repeat(depth) + "int" + ")".repeat(depth) + " x;");
    }

    @Test
    void deepNestingIsAccepted() throws InterruptedException, ExecutionException {
        for (String source : nested(4000)) {
            Translation result = Translation.of(source);
            assertThat(result.module()).as(result.messages()).isNotNull();
        }
    }

    @Test
    void deeperNestingIsRefused() throws InterruptedException, ExecutionException {
        for (String source : nested(5000)) {
            assertThat(Translation.of(source).messages()).contains("nested more than 4096 levels deep");
        }
    }

    @Test
    void chainsAreNotNesting() throws InterruptedException, ExecutionException {
        for (String body : List.of(
                "x = x" + " + x".repeat(LONG) + ";",
                "x = x" + " && x".repeat(LONG) + ";",
                "x++" + ", x++".repeat(LONG) + ";",
                "if (x) x++; else ".repeat(LONG) + "x--;")) {
            Translation result = Translation.of(function(body));
            assertThat(result.module()).as(result.messages()).isNotNull();
        }
    }
}
