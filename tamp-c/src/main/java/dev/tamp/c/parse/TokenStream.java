package dev.tamp.c.parse;

import dev.tamp.c.lex.PragmaToken;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.preprocess.Preprocessor;
import dev.tamp.c.sema.Rejection;
import dev.tamp.c.sema.Sema;
import org.jspecify.annotations.Nullable;

/** The parser's view of the tokens: one token of lookahead, the nesting limit, and skipping after an error. */
final class TokenStream {
    /** How deeply expressions, statements, declarators and initializers may nest. */
    static final int NESTING_LIMIT = 4096;

    /** Where a statement or declaration began, so that the rest of it can be skipped. */
    record Checkpoint(int braces, int parentheses, int nesting) {}

    private final Preprocessor source;
    private final Sema sema;
    private final PragmaParser pragmas;
    private Token current;
    private @Nullable Token lookahead;
    private int previousLocation;
    private int braces;
    private int parentheses;
    private int nesting;

    TokenStream(Preprocessor source, Sema sema) {
        this.source = source;
        this.sema = sema;
        this.pragmas = new PragmaParser(sema);
        this.current = read();
    }

    Token current() {
        return current;
    }

    TokenKind kind() {
        return current.kind();
    }

    int location() {
        return current.location();
    }

    boolean at(TokenKind kind) {
        return current.kind() == kind;
    }

    /** The token after the current one. */
    Token peek() {
        if (lookahead == null) {
            lookahead = read();
        }
        return lookahead;
    }

    /** Moves on, and returns the token that was current. */
    Token advance() {
        Token passed = current;
        switch (passed.kind()) {
            case LEFT_BRACE -> braces++;
            case RIGHT_BRACE -> braces--;
            case LEFT_PAREN -> parentheses++;
            case RIGHT_PAREN -> parentheses--;
            default -> {}
        }
        previousLocation = passed.location();
        current = lookahead != null ? lookahead : read();
        lookahead = null;
        return passed;
    }

    private Token read() {
        Token token = source.next();
        while (token instanceof PragmaToken pragma) {
            pragmas.apply(pragma);
            token = source.next();
        }
        return token;
    }

    boolean accept(TokenKind kind) {
        if (!at(kind)) {
            return false;
        }
        advance();
        return true;
    }

    Token expect(TokenKind kind) {
        if (!at(kind)) {
            throw expected(kind.description());
        }
        return advance();
    }

    /** A semicolon missing at the end of a line is reported there, and parsing goes on as if it were present. */
    void expectSemicolon() {
        if (!at(TokenKind.SEMICOLON) && (current.has(Token.LINE_START) || at(TokenKind.RIGHT_BRACE))) {
            sema.error(previousLocation, expectation("';'"));
        } else {
            expect(TokenKind.SEMICOLON);
        }
    }

    Rejection expected(String what) {
        return sema.reject(at(TokenKind.END_OF_FILE) ? previousLocation : location(), expectation(what));
    }

    private String expectation(String what) {
        return "expected " + what + (at(TokenKind.END_OF_FILE) ? " at end of input" : " before '" + current + "'");
    }

    /** Skips from an opening parenthesis to just after the one that closes it. */
    void skipParenthesized() {
        int outside = parentheses;
        do {
            if (at(TokenKind.END_OF_FILE)) {
                throw expected("')'");
            }
            advance();
        } while (parentheses > outside);
    }

    void enterNested() {
        if (++nesting > NESTING_LIMIT) {
            throw sema.diagnostics().fatal(location(), "nested more than " + NESTING_LIMIT + " levels deep");
        }
    }

    void leaveNested() {
        nesting--;
    }

    Checkpoint checkpoint() {
        return new Checkpoint(braces, parentheses, nesting);
    }

    /** Skips what is left of the statement or declaration that began at {@code start}. */
    void recover(Checkpoint start) {
        while (!at(TokenKind.END_OF_FILE) && !(at(TokenKind.RIGHT_BRACE) && braces == start.braces())) {
            Token skipped = advance();
            boolean mayEnd = skipped.is(TokenKind.SEMICOLON) || skipped.is(TokenKind.RIGHT_BRACE);
            boolean outside = parentheses <= start.parentheses() || current.has(Token.LINE_START);
            if (mayEnd && outside && braces == start.braces() && !at(TokenKind.ELSE)) {
                break;
            }
        }
        parentheses = start.parentheses();
        nesting = start.nesting();
    }
}
