package dev.tamp.cli.abi;

import dev.tamp.cli.abi.RandomTypes.CType;
import dev.tamp.cli.abi.RandomTypes.Leaf;
import dev.tamp.ir.Triple;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a C source of functions with random signatures, and of calls to them, which check every scalar that they get.
 *
 * <p>It is compiled twice, with {@code SELF} and {@code OTHER} exchanged, so that each side calls the other's.
 */
final class RandomCalls {
    private static final int MOST_PARAMETERS = 14;
    private static final String PRELUDE = """
            #include <stdarg.h>
            int printf(const char *, ...);
            static volatile unsigned long long seed = 0x9e3779b97f4a7c15;
            #define BITS(n) (seed * (2 * (n) + 1))
            #define JOIN(a, b) a##_##b
            #define IN(side, name) JOIN(side, name)
            #define CHECK(condition) if (!(condition)) printf("%s, line %d: %s\\n", __func__, __LINE__, #condition)
            """;

    private final Random random;
    private final StringBuilder source = new StringBuilder(PRELUDE);
    private final RandomTypes types;
    private int valueCount;

    /** A variable, and the number from which its contents are made. */
    private record Variable(CType type, String name, int key) {
        String declaration() {
            return type.name() + " " + name;
        }

        String definition() {
            return type.isScalar()
                    ? "    %s = %s;\n"
                            .formatted(declaration(), value(type.leaves().getFirst(), "" + key))
                    : "    %s;\n    fill_%s(&%s, %d);\n".formatted(declaration(), tag(type), name, key);
        }

        String check() {
            return type.isScalar()
                    ? "    CHECK(%s == %s);\n"
                            .formatted(name, value(type.leaves().getFirst(), "" + key))
                    : "    CHECK(holds_%s(&%s, %d));\n".formatted(tag(type), name, key);
        }
    }

    private RandomCalls(long seed, Triple triple) {
        this.random = new Random(seed);
        this.types = new RandomTypes(random, triple, source);
    }

    /** A program that prints "done" and nothing else, if one of its two sides is compiled with {@code -DMAIN}. */
    static String generate(long seed, Triple triple, int functionCount) {
        return new RandomCalls(seed, triple).write(functionCount);
    }

    private String write(int functionCount) {
        for (int i = 0; i < functionCount; i++) {
            types.addAggregate();
        }
        types.compounds().stream().distinct().forEach(this::writeFillAndCheck);
        StringBuilder calls = new StringBuilder();
        for (int i = 0; i < functionCount; i++) {
            writeFunctionAndCall("f" + i);
            calls.append("    IN(SELF, call_f").append(i).append(")();\n");
        }
        return source + """
                void IN(SELF, run)(void) {
                %s}
                #ifdef MAIN
                void IN(OTHER, run)(void);
                int main(void) {
                    IN(SELF, run)();
                    IN(OTHER, run)();
                    printf("done\\n");
                }
                #endif
                """.formatted(calls);
    }

    private static String tag(CType type) {
        return type.name().replace(' ', '_');
    }

    private static String value(Leaf leaf, String key) {
        return "(" + leaf.value().formatted("BITS(" + key + ")") + ")";
    }

    private void writeFillAndCheck(CType type) {
        StringBuilder fill = new StringBuilder();
        StringBuilder check = new StringBuilder();
        int index = 0;
        for (Leaf leaf : type.leaves()) {
            String place = ("(*p)" + leaf.path()).replaceFirst("(.*)#(real|imag)", "__$2__ $1");
            String value = value(leaf, "key * 64 + " + index++);
            fill.append("    %s = %s;\n".formatted(place, value));
            check.append(" && %s == %s".formatted(place, value));
        }
        source.append("""
                static __attribute__((noinline)) void fill_%1$s(%2$s *p, int key) {
                %3$s}
                static __attribute__((noinline)) int holds_%1$s(%2$s *p, int key) {
                    return 1%4$s;
                }
                """.formatted(tag(type), type.name(), fill, check));
    }

    private Variable variable(String name, int floatShare, boolean mayBePromoted) {
        CType type = types.any(floatShare);
        return type.isPromoted() && !mayBePromoted
                ? variable(name, floatShare, false)
                : new Variable(type, name, ++valueCount);
    }

    private void writeFunctionAndCall(String name) {
        int floatShare = random.nextInt(11);
        int count = 1 + random.nextInt(MOST_PARAMETERS);
        int named = random.nextInt(3) == 0 ? 1 + random.nextInt(count) : count;
        List<Variable> arguments = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            arguments.add(variable("a" + i, floatShare, named == count || i < named - 1));
        }
        Variable result = variable("result", floatShare, true);
        String parameters = join(arguments.subList(0, named), Variable::declaration) + (named < count ? ", ..." : "");
        source.append("%s IN(OTHER, %s)(%s);\n".formatted(result.type().name(), name, parameters));
        source.append("%s IN(SELF, %s)(%s) {\n".formatted(result.type().name(), name, parameters));
        if (named < count) {
            source.append("    va_list list;\n    va_start(list, a%d);\n".formatted(named - 1));
            for (Variable unnamed : arguments.subList(named, count)) {
                source.append("    %s = va_arg(list, %s);\n"
                        .formatted(unnamed.declaration(), unnamed.type().name()));
            }
            source.append("    va_end(list);\n");
        }
        arguments.forEach(argument -> source.append(argument.check()));
        source.append(result.definition()).append("    return result;\n}\n");

        source.append("__attribute__((noinline)) void IN(SELF, call_%s)(void) {\n".formatted(name));
        arguments.forEach(argument -> source.append(argument.definition()));
        source.append(
                "    %s = IN(OTHER, %s)(%s);\n".formatted(result.declaration(), name, join(arguments, Variable::name)));
        source.append(result.check()).append("}\n");
    }

    private static String join(List<Variable> variables, java.util.function.Function<Variable, String> text) {
        return String.join(", ", variables.stream().map(text).toList());
    }
}
