package dev.tamp.c.parse;

import dev.tamp.c.ast.Initializer;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.sema.InitializerBuilder;
import dev.tamp.c.sema.Sema;
import dev.tamp.c.type.QualifiedType;

/** Parses initializers. Which subobject each value goes to is the business of {@link InitializerBuilder}. */
final class InitializerParser {
    private final Parser parser;
    private final TokenStream tokens;
    private final Sema sema;

    InitializerParser(Parser parser) {
        this.parser = parser;
        this.tokens = parser.tokens;
        this.sema = parser.sema;
    }

    Initializer parse(QualifiedType type, boolean constant) {
        InitializerBuilder builder = new InitializerBuilder(sema, type, constant);
        boolean outer = sema.constants().readConstObjects(constant);
        try {
            value(builder);
        } finally {
            sema.constants().readConstObjects(outer);
        }
        return builder.finish();
    }

    private void value(InitializerBuilder builder) {
        if (!tokens.at(TokenKind.LEFT_BRACE)) {
            builder.add(parser.expressions.assignment());
            return;
        }
        tokens.enterNested();
        builder.openBrace(tokens.advance().location());
        while (!tokens.at(TokenKind.RIGHT_BRACE)) {
            designation(builder);
            value(builder);
            if (!tokens.accept(TokenKind.COMMA)) {
                break;
            }
        }
        tokens.expect(TokenKind.RIGHT_BRACE);
        builder.closeBrace();
        tokens.leaveNested();
    }

    private void designation(InitializerBuilder builder) {
        if (tokens.at(TokenKind.IDENTIFIER) && tokens.peek().is(TokenKind.COLON)) {
            builder.designateMember(tokens.advance(), true);
            tokens.advance();
            return;
        }
        boolean first = true;
        for (; tokens.at(TokenKind.DOT) || tokens.at(TokenKind.LEFT_BRACKET); first = false) {
            Token opener = tokens.advance();
            if (opener.is(TokenKind.DOT)) {
                builder.designateMember(tokens.expect(TokenKind.IDENTIFIER), first);
            } else {
                long low = index();
                long high = tokens.accept(TokenKind.ELLIPSIS) ? index() : low;
                tokens.expect(TokenKind.RIGHT_BRACKET);
                builder.designateElements(low, high, first, opener.location());
            }
        }
        if (!first) {
            tokens.accept(TokenKind.ASSIGN);
        }
    }

    private long index() {
        return sema.constants().small(parser.expressions.constant());
    }
}
