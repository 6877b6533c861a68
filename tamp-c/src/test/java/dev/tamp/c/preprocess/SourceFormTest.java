package dev.tamp.c.preprocess;

import static dev.tamp.c.preprocess.Harness.expand;
import static dev.tamp.c.preprocess.Harness.options;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.c.COptions;
import dev.tamp.c.Standard;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceFormTest {
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void lineEndingsAndByteOrderMarksChangeNothing(String ending) {
        String source = "\uFEFF#define SUM 1 \\\n+ 2\nSU\\\nM // \\  \nhidden\n\"a\\\nb\" __LINE__";
        assertThat(expand(source.replace("\n", ending))).isEqualTo("1 + 2 \"ab\" 7");
    }

    @Test
    void takesTheLongestToken() {
        assertThat(expand("a+++++b ... .. 1.e+5x 0xe+1 .5 x<<=y u8\"s\" u8'c' $a/**/b"))
                .isEqualTo("a ++ ++ + b ... . . 1.e+5x 0xe+1 .5 x <<= y u8\"s\" u8 'c' $a b");
    }

    @Test
    void digraphsAreTheirPunctuators() {
        assertThat(new Harness("%:define J(a) a%:%:a\n<: :> <% %> J(+)", options()).tokens())
                .extracting(Token::kind)
                .containsExactly(
                        TokenKind.LEFT_BRACKET,
                        TokenKind.RIGHT_BRACKET,
                        TokenKind.LEFT_BRACE,
                        TokenKind.RIGHT_BRACE,
                        TokenKind.PLUS_PLUS);
    }

    @Test
    void theStandardDecidesTrigraphsSeparatorsAndKeywords() {
        assertThat(expand("\"??!\" a??/\nb", standard("c99"))).isEqualTo("\"|\" ab");
        assertThat(expand("\"??!\"")).isEqualTo("\"??!\"");
        assertThat(expand("#define N 1'000 /*\n*/\nN", standard("c2x"))).isEqualTo("1'000");
        assertThat(new Harness("asm inline __asm__ bool", standard("c89")).tokens())
                .extracting(Token::kind)
                .containsExactly(TokenKind.IDENTIFIER, TokenKind.IDENTIFIER, TokenKind.ASM, TokenKind.IDENTIFIER);
    }

    @Test
    void aUniversalCharacterNameEqualsItsCharacter() {
        assertThat(expand("#define café 1\ncaf\\u00e9 caf\\U000000E9 变量")).isEqualTo("1 1 变量");
    }

    @Test
    void latin1BytesSurviveInStringsAndComments() {
        byte[] source = "/* é */ \"é\"".getBytes(StandardCharsets.ISO_8859_1);
        List<Token> tokens = new Harness(source, options()).tokens();
        assertThat(tokens).hasSize(1);
        Token string = tokens.getFirst();
        assertThat(string.length()).isEqualTo(3);
        assertThat(string.bytes()[string.start() + 1]).isEqualTo((byte) 0xE9);
    }

    private static COptions.Builder standard(String name) {
        return options().standard(Standard.parse(name).orElseThrow());
    }
}
