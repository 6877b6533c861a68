package dev.tamp.c.parse;

import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.sema.Declarator;
import dev.tamp.c.sema.EnumBuilder;
import dev.tamp.c.sema.RecordBuilder;
import dev.tamp.c.sema.Sema;
import dev.tamp.c.sema.Specifiers;
import dev.tamp.c.sema.Tags;
import dev.tamp.c.type.EnumType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.RecordType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses structure, union and enumeration specifiers. */
final class TagParser {
    private final Parser parser;
    private final TokenStream tokens;
    private final Sema sema;

    TagParser(Parser parser) {
        this.parser = parser;
        this.tokens = parser.tokens;
        this.sema = parser.sema;
    }

    RecordType record() {
        boolean union = tokens.advance().is(TokenKind.UNION);
        Attributes attributes = parser.attributes.parse();
        int location = tokens.location();
        Identifier tag = tag();
        RecordType record = sema.tags().record(tag, union, use(tag), location);
        if (!tokens.accept(TokenKind.LEFT_BRACE)) {
            return record;
        }
        tokens.enterNested();
        RecordBuilder builder = new RecordBuilder(sema, record, location);
        while (!tokens.at(TokenKind.RIGHT_BRACE) && !tokens.at(TokenKind.END_OF_FILE)) {
            parser.recovering(() -> memberDeclaration(builder));
        }
        tokens.leaveNested();
        int packing = sema.pragmas().packing();
        tokens.expect(TokenKind.RIGHT_BRACE);
        builder.finish(attributes.with(parser.attributes.parse()), packing);
        return record;
    }

    private @Nullable Identifier tag() {
        return tokens.at(TokenKind.IDENTIFIER) ? tokens.advance().identifier() : null;
    }

    private Tags.Use use(@Nullable Identifier tag) {
        if (tokens.at(TokenKind.LEFT_BRACE)) {
            return Tags.Use.DEFINITION;
        }
        if (tag == null) {
            throw tokens.expected("'{'");
        }
        return tokens.at(TokenKind.SEMICOLON) ? Tags.Use.DECLARATION : Tags.Use.REFERENCE;
    }

    private void memberDeclaration(RecordBuilder builder) {
        if (tokens.accept(TokenKind.SEMICOLON) || tokens.accept(TokenKind.EXTENSION)) {
            return;
        }
        if (tokens.at(TokenKind.STATIC_ASSERT)) {
            parser.declarations.staticAssertion();
            return;
        }
        Attributes leading = parser.attributes.parse();
        if (!parser.specifiers.startsTypeName(tokens.current()) && !parser.specifiers.atUnknownTypeName()) {
            throw tokens.expected("a member's type");
        }
        Specifiers specifiers = parser.specifiers.specifiers(leading);
        if (tokens.accept(TokenKind.SEMICOLON)) {
            builder.addAnonymous(specifiers);
            return;
        }
        do {
            Declarator declarator = tokens.at(TokenKind.COLON)
                    ? new Declarator(null, List.of(), Attributes.NONE, tokens.location())
                    : parser.declarators.parse(DeclaratorParser.Naming.NAMED);
            Expr width = tokens.accept(TokenKind.COLON) ? parser.expressions.constant() : null;
            builder.add(specifiers, declarator.with(parser.attributes.parse()), width);
        } while (tokens.accept(TokenKind.COMMA));
        if (!tokens.at(TokenKind.RIGHT_BRACE)) {
            tokens.expectSemicolon();
        }
    }

    EnumType enumeration() {
        tokens.advance();
        Attributes attributes = parser.attributes.parse();
        int location = tokens.location();
        Identifier tag = tag();
        IntegerType fixed = fixedUnderlyingType();
        EnumType enumeration = sema.tags().enumeration(tag, fixed, use(tag), location);
        if (!tokens.accept(TokenKind.LEFT_BRACE)) {
            return enumeration;
        }
        EnumBuilder builder = new EnumBuilder(sema, enumeration, location);
        do {
            Token name = tokens.expect(TokenKind.IDENTIFIER);
            parser.attributes.parse();
            builder.add(name, tokens.accept(TokenKind.ASSIGN) ? parser.expressions.constant() : null);
        } while (tokens.accept(TokenKind.COMMA) && !tokens.at(TokenKind.RIGHT_BRACE));
        tokens.expect(TokenKind.RIGHT_BRACE);
        builder.finish(attributes.with(parser.attributes.parse()));
        return enumeration;
    }

    private @Nullable IntegerType fixedUnderlyingType() {
        if (!tokens.at(TokenKind.COLON) || !parser.specifiers.startsTypeName(tokens.peek())) {
            return null;
        }
        int location = tokens.advance().location();
        if (parser.specifiers.specifiers(Attributes.NONE).type().type() instanceof IntegerType integer) {
            return integer;
        }
        throw sema.reject(location, "the underlying type of an enumeration must be an integer type");
    }
}
