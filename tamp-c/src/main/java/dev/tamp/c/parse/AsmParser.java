package dev.tamp.c.parse;

import dev.tamp.c.ast.Stmt;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.sema.AsmBuilder;
import dev.tamp.c.sema.Sema;

/** Parses inline assembly. */
final class AsmParser {
    private final Parser parser;
    private final TokenStream tokens;
    private final Sema sema;

    AsmParser(Parser parser) {
        this.parser = parser;
        this.tokens = parser.tokens;
        this.sema = parser.sema;
    }

    void fileScope() {
        tokens.advance();
        tokens.expect(TokenKind.LEFT_PAREN);
        sema.addAssembly(parser.expressions.text());
        tokens.expect(TokenKind.RIGHT_PAREN);
        tokens.expectSemicolon();
    }

    Stmt statement() {
        int location = tokens.advance().location();
        // Every asm is treated as volatile.
        while (tokens.at(TokenKind.VOLATILE) || tokens.at(TokenKind.INLINE)) {
            tokens.advance();
        }
        if (tokens.at(TokenKind.GOTO)) {
            throw sema.reject(location, "'asm goto' is not supported");
        }
        tokens.expect(TokenKind.LEFT_PAREN);
        AsmBuilder builder = new AsmBuilder(sema, parser.expressions.text(), tokens.at(TokenKind.COLON), location);
        section(() -> operand(builder, true));
        section(() -> operand(builder, false));
        section(() -> builder.addClobber(parser.expressions.text()));
        tokens.expect(TokenKind.RIGHT_PAREN);
        return builder.finish();
    }

    private void section(Runnable item) {
        if (tokens.accept(TokenKind.COLON) && !tokens.at(TokenKind.COLON) && !tokens.at(TokenKind.RIGHT_PAREN)) {
            do {
                item.run();
            } while (tokens.accept(TokenKind.COMMA));
        }
    }

    private void operand(AsmBuilder builder, boolean output) {
        String name = null;
        if (tokens.accept(TokenKind.LEFT_BRACKET)) {
            name = tokens.expect(TokenKind.IDENTIFIER).text();
            tokens.expect(TokenKind.RIGHT_BRACKET);
        }
        String constraint = parser.expressions.text();
        tokens.expect(TokenKind.LEFT_PAREN);
        builder.addOperand(name, constraint, parser.expressions.expression(), output);
        tokens.expect(TokenKind.RIGHT_PAREN);
    }
}
