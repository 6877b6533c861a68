package dev.tamp.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.ir.Triple;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damages the programs in tests/c a few tokens at a time. Each must give valid IR or an error, and never a crash. */
final class MutatedSourcesTest {
    private static final int SEEDS = Integer.getInteger("tamp.seeds", 2000);
    private static final int LONGEST_SAMPLE = 5000;
    private static final Pattern TOKEN =
            Pattern.compile("#.*\n|L?\"(?:\\\\.|[^\"\\\\])*\"|'.'|\\w[\\w.]*|[-+*/%^&|<>=!.]+|\\S");
    private static final String PRELUDE = """
            void exit(int);
            #define CHECK(...) ((__VA_ARGS__) ? (void)0 : exit(1))
            #define IS(e, t) _Generic((e), t: 1, default: 0)
            """;
    private static final List<String> EXTREMES = List.of(
            "0",
            "-1",
            "2147483647",
            "0x7fffffffffffffff",
            "1e999",
            "1i",
            "\"\"",
            "void",
            "_Atomic",
            "_Complex",
            "_Bool",
            "long double",
            "__int128",
            "(void)0",
            "main",
            "[]",
            "[0]",
            "{}");

    @Test
    void noMutantCrashes() throws IOException, InterruptedException, ExecutionException {
        List<List<String>> samples = samples();
        Map<String, String> crashes = new LinkedHashMap<>();
        int accepted = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            String source = mutant(samples, random);
            try {
                Translation result = Translation.of(source, pick(List.of(Triple.values()), random));
                assertThat(result.module() != null || result.messages().contains("error"))
                        .as(source)
                        .isTrue();
                accepted += result.module() != null ? 1 : 0;
            } catch (ExecutionException crash) {
                Throwable cause = crash.getCause();
                String where = List.of(cause.getStackTrace()).stream()
                        .limit(4)
                        .toList()
                        .toString();
                crashes.putIfAbsent(where, "seed " + seed + ": " + cause + "\n" + where + "\n" + source);
            }
        }
        assertThat(crashes.size()).as(String.join("\n\n", crashes.values())).isZero();
        assertThat(accepted).as("mutants that reach lowering").isGreaterThan(SEEDS / 50);
    }

    private static List<List<String>> samples() throws IOException, InterruptedException, ExecutionException {
        List<List<String>> samples = new ArrayList<>();
        Path folder = Path.of(System.getProperty("tamp.root")).resolve(System.getProperty("tamp.samples", "tests/c"));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".c"))
                    .sorted()
                    .toList()) {
                String text = Files.readString(file, StandardCharsets.ISO_8859_1)
                        .replaceAll("(?m)^#include.*|//.*|(?s:/\\*.*?\\*/)", "");
                List<String> tokens =
                        TOKEN.matcher(text).results().map(MatchResult::group).toList();
                if (!tokens.isEmpty()
                        && text.length() < LONGEST_SAMPLE
                        && Translation.of(join(tokens)).module() != null) {
                    samples.add(tokens);
                }
            }
        }
        return samples;
    }

    private static String mutant(List<List<String>> samples, Random random) {
        List<String> tokens = new ArrayList<>(pick(samples, random));
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            int at = random.nextInt(tokens.size());
            switch (random.nextInt(10)) {
                case 0 -> tokens.set(at, "");
                case 1 -> tokens.add(at, pick(pick(samples, random), random));
                case 2 -> tokens.add(at, pick(EXTREMES, random));
                case 3, 4 -> tokens.set(at, pick(EXTREMES, random));
                case 5 -> tokens.set(at, pick(pick(samples, random), random));
                default -> tokens.set(at, alike(tokens.get(at), tokens, random));
            }
        }
        return join(tokens);
    }

    private static String join(List<String> tokens) {
        return PRELUDE + String.join(" ", tokens).replaceAll(" (#.*\n)", "\n$1");
    }

    /** Another word for a word, and another operator for an operator, so that many mutants still parse. */
    private static String alike(String token, List<String> tokens, Random random) {
        return pick(
                tokens.stream().filter(other -> kindOf(other) == kindOf(token)).toList(), random);
    }

    private static int kindOf(String token) {
        char first = token.isEmpty() ? ' ' : token.charAt(0);
        return Character.isJavaIdentifierPart(first) ? 'a' : "+-*/&|<>=!".indexOf(first) >= 0 ? '+' : first;
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
