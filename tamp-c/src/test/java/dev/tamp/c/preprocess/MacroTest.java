package dev.tamp.c.preprocess;

import static dev.tamp.c.preprocess.Harness.expand;
import static dev.tamp.c.preprocess.Harness.options;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.c.Standard;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MacroTest {
    private static final String MACROS = """
            #define EMPTY
            #define PAIR 0,1
            #define SELF SELF + 1
            #define PING pong PONG
            #define PONG ping PING
            #define ID(x) x
            #define OPEN ID(
            #define STR(x) #x
            #define SHOW(...) STR((__VA_ARGS__))
            #define CAT(a, b) a ## b
            #define CAT3(a, b, c) [a##b##c]
            #define BOTH(a, b) a b
            #define SWAP(a, b) b a b
            #define LEFT(a) a*RIGHT
            #define RIGHT(a) LEFT(a)
            #define LOG(format, rest...) log(format, ## rest)
            #define ANY(...) any(0, ## __VA_ARGS__)
            #define OPT(x, ...) f(x __VA_OPT__(,) __VA_ARGS__)
            #define GLUE(x, ...) a ## __VA_OPT__(x b x) ## c #__VA_OPT__( x  y)
            #define HASHES # ## #
            """;

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            SELF ID(SELF)                      => SELF + 1 SELF + 1
            PING                               => pong ping PING
            ID ID(ID)(1)                       => ID ID ( 1 )
            OPEN PAIR)                         => 0 , 1
            LEFT(2)(9)                         => 2 * 9 * RIGHT
            ID((a, b))                         => ( a , b )
            CAT(PA, IR) CAT(PAIR, x) CAT(<, <=) => 0 , 1 PAIRx <<=
            CAT3(,,) CAT3(a,,c) CAT3(a b,c d,e) => [ ] [ ac ] [ a bc de ]
            CAT(1e, +) CAT(L, "x") CAT(i, f)   => 1e+ L"x" if
            STR( a  "b\\n" /**/ '"' ) STR()    => "a \\"b\\\\n\\" '\\"'" ""
            SHOW(a EMPTY b) SHOW(a(EMPTY)b)    => "(a b)" "(a()b)"
            SHOW(EMPTY a) SHOW(a EMPTY)        => "( a)" "(a )"
            SHOW(-BOTH(,b)) SHOW(a HASHES b)   => "(- b)" "(a ## b)"
            LOG(a) LOG(a,) LOG(a, PAIR) ANY()  => log ( a ) log ( a , ) log ( a , 0 , 1 ) any ( 0 )
            OPT(a) OPT(a, EMPTY) OPT(a, b)     => f ( a ) f ( a ) f ( a , b )
            GLUE(PAIR, 1) GLUE(PAIR)           => a0 , 1 b 0 , 1c "0,1 y" ac ""
            SWAP(__COUNTER__, __COUNTER__)     => 0 1 0
            __has_attribute(__packed__) __has_attribute(other) __has_builtin(__builtin_expect) => 1 0 1
            __has_c_attribute(nodiscard) __has_c_attribute(packed) __has_c_attribute(gnu::packed) => 202003 0 1
            ID(_Pragma(STR(pack(2))) x) SHOW(_Pragma("x")) => [pack, (, 2, )] x "(_Pragma(\\"x\\"))"
            """)
    void expandsAsGccDoes(String use, String expected) {
        assertThat(expand(MACROS + use)).isEqualTo(expected);
    }

    @Test
    void isoKeepsTheCommaBeforeAnEmptyOnlyArgument() {
        assertThat(expand(MACROS + "ANY()", options().standard(new Standard(Standard.Edition.C11, false))))
                .isEqualTo("any ( 0 , )");
    }

    @Test
    void directivesWorkAmongArgumentsButNotBeforeThem() {
        assertThat(expand(MACROS + "ID(\n#if ID(0)\nno\n#else\nyes\n#endif\n) ID\n#undef PAIR\n(PAIR)"))
                .isEqualTo("yes ID ( PAIR )");
    }

    @Test
    void lineIsThatOfTheUseOrOfTheArgument() {
        assertThat(expand("#define AT(x) __LINE__ x\nAT(\n__LINE__\n)\n#line 70 \"a\\\\b.c\"\n__LINE__ __FILE__"))
                .isEqualTo("2 3 70 \"a\\\\b.c\"");
    }

    @Test
    void pushedMacrosComeBack() {
        String source = """
                #define A 1
                #pragma push_macro("A")
                #pragma push_macro("B")
                #undef A
                #define B 2
                A B
                #pragma pop_macro("A")
                #pragma pop_macro("B")
                A B
                """;
        assertThat(expand(source)).isEqualTo("A 2 1 B");
    }

    @Test
    void commandLineMacrosApplyInOrderAndStayOnTheirLines() {
        var options = options().define("A").define("F(x)=x=x").define("B=2").undefine("B");
        options.define("C=3\n#error injected").define("UNUSED=\\").define("D=");
        assertThat(expand("A F(y) B C D", options)).isEqualTo("1 y = y B 3");
    }

    @Test
    void dateAndTimeComeFromTheOptions() {
        assertThat(expand("__DATE__ __TIME__", options().time(ZonedDateTime.parse("2020-03-04T05:06:07Z"))))
                .isEqualTo("\"Mar  4 2020\" \"05:06:07\"");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            -1 > 0u && (1 ? -1 : 0u) > 0 && 0x8000000000000000 > 0 => yes
            1 << 63 < 0 && -1 >> 70 == -1 && 4 << -1 == 2          => yes
            010 == 8 && 0b11 == 3 && 0L == 0 && 7 % -4 == 3        => yes
            '\\377' < 0 && 'ab' == 24930 && L'\\xff' == 255 && '\\n' == 10 && U'é' == 0xE9 => yes
            0 && 1 / 0 || (1 ? 0 : 1 / 0)                          => no
            2 + 3 * 4 - 1 - 1 == 12 && (0 ? 1 : 0 ? 2 : 3) == 3    => yes
            defined EMPTY && defined(ID) && !defined unknown       => yes
            unknown || int || true                                 => no
            EMPTY ID(PAIR)                                         => yes
            __has_include(<stddef.h>) && !__has_include("none.h")  => yes
            """)
    void evaluatesConditions(String condition, String expected) {
        assertThat(expand(MACROS + "#if " + condition + "\nyes\n#else\nno\n#endif"))
                .isEqualTo(expected);
    }

    @Test
    void skippedGroupsNeedNotBeValid() {
        String source = """
                #if 0
                don't /*
                #nonsense
                "/*" /*
                #endif */
                # if 1 / 0
                # else
                # endif
                #elifdef unknown
                #elifndef unknown
                taken
                #elif 1 / 0
                #else
                #endif
                """;
        assertThat(expand(source)).isEqualTo("taken");
    }
}
