package dev.tamp.c.lex;

import java.util.List;
import java.util.Locale;

/** What a token is. All spellings of a keyword, and a punctuator and its digraph, share one kind. */
public enum TokenKind {
    END_OF_FILE,
    /** Ends a directive's line. The parser never sees it. */
    END_OF_LINE,
    IDENTIFIER,
    /** A preprocessing number, not yet known to be a valid integer or floating constant. */
    NUMBER,
    /** A character constant, spelled with its prefix and quotes. */
    CHARACTER,
    /** A string literal, spelled with its prefix and quotes. */
    STRING,
    /** A {@link PragmaToken}. */
    PRAGMA,
    /** A character that starts no token, or an unterminated literal. The parser never sees it. */
    OTHER,

    LEFT_PAREN("("),
    RIGHT_PAREN(")"),
    LEFT_BRACKET("["),
    RIGHT_BRACKET("]"),
    LEFT_BRACE("{"),
    RIGHT_BRACE("}"),
    DOT("."),
    ARROW("->"),
    ELLIPSIS("..."),
    COMMA(","),
    SEMICOLON(";"),
    COLON(":"),
    QUESTION("?"),
    PLUS("+"),
    MINUS("-"),
    STAR("*"),
    SLASH("/"),
    PERCENT("%"),
    AMPERSAND("&"),
    PIPE("|"),
    CARET("^"),
    TILDE("~"),
    BANG("!"),
    PLUS_PLUS("++"),
    MINUS_MINUS("--"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    LESS("<"),
    GREATER(">"),
    LESS_EQUAL("<="),
    GREATER_EQUAL(">="),
    EQUAL_EQUAL("=="),
    NOT_EQUAL("!="),
    AND_AND("&&"),
    OR_OR("||"),
    ASSIGN("="),
    PLUS_ASSIGN("+="),
    MINUS_ASSIGN("-="),
    STAR_ASSIGN("*="),
    SLASH_ASSIGN("/="),
    PERCENT_ASSIGN("%="),
    AMPERSAND_ASSIGN("&="),
    PIPE_ASSIGN("|="),
    CARET_ASSIGN("^="),
    SHIFT_LEFT_ASSIGN("<<="),
    SHIFT_RIGHT_ASSIGN(">>="),
    HASH("#"),
    HASH_HASH("##"),

    AUTO("auto"),
    BREAK("break"),
    CASE("case"),
    CHAR("char"),
    CONTINUE("continue"),
    DEFAULT("default"),
    DO("do"),
    DOUBLE("double"),
    ELSE("else"),
    ENUM("enum"),
    EXTERN("extern"),
    FLOAT("float"),
    FOR("for"),
    GOTO("goto"),
    IF("if"),
    INT("int"),
    LONG("long"),
    REGISTER("register"),
    RETURN("return"),
    SHORT("short"),
    SIZEOF("sizeof"),
    STATIC("static"),
    STRUCT("struct"),
    SWITCH("switch"),
    TYPEDEF("typedef"),
    UNION("union"),
    UNSIGNED("unsigned"),
    VOID("void"),
    WHILE("while"),
    CONST("const", "__const", "__const__"),
    VOLATILE("volatile", "__volatile", "__volatile__"),
    SIGNED("signed", "__signed", "__signed__"),
    INLINE("inline", "__inline", "__inline__"),
    RESTRICT("restrict", "__restrict", "__restrict__"),
    ASM("asm", "__asm", "__asm__"),
    TYPEOF("typeof", "__typeof", "__typeof__"),
    TYPEOF_UNQUAL("typeof_unqual", "__typeof_unqual", "__typeof_unqual__"),
    ALIGNAS("_Alignas", "alignas"),
    ALIGNOF("_Alignof", "alignof", "__alignof", "__alignof__"),
    ATOMIC("_Atomic"),
    BOOL("_Bool", "bool"),
    COMPLEX("_Complex", "__complex", "__complex__"),
    GENERIC("_Generic"),
    IMAGINARY("_Imaginary"),
    NORETURN("_Noreturn"),
    STATIC_ASSERT("_Static_assert", "static_assert"),
    THREAD_LOCAL("_Thread_local", "thread_local", "__thread"),
    TRUE("true"),
    FALSE("false"),
    NULLPTR("nullptr"),
    CONSTEXPR("constexpr"),
    ATTRIBUTE("__attribute__", "__attribute"),
    EXTENSION("__extension__"),
    AUTO_TYPE("__auto_type"),
    LABEL("__label__"),
    REAL("__real__", "__real"),
    IMAG("__imag__", "__imag"),
    INT128("__int128", "__int128__"),
    FLOAT16("_Float16"),
    FLOAT32("_Float32"),
    FLOAT64("_Float64"),
    FLOAT128("_Float128"),
    FLOAT32X("_Float32x"),
    FLOAT64X("_Float64x");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> spellings;

    TokenKind(String... spellings) {
        this.spellings = List.of(spellings);
    }

    /** Every way to write a keyword or punctuator, the usual one first; empty for the other kinds. */
    public List<String> spellings() {
        return spellings;
    }

    public boolean isKeyword() {
        return compareTo(AUTO) >= 0;
    }

    /** How a message names this kind: {@code ';'}, {@code 'while'} or {@code identifier}. */
    public String description() {
        return spellings.isEmpty()
                ? name().toLowerCase(Locale.ROOT).replace('_', ' ')
                : "'" + spellings.getFirst() + "'";
    }
}
