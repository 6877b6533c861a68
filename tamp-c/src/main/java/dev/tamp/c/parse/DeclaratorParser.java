package dev.tamp.c.parse;

import dev.tamp.c.Standard;
import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.sema.Declarator;
import dev.tamp.c.sema.Derivation;
import dev.tamp.c.sema.Sema;
import dev.tamp.c.sema.Specifiers;
import dev.tamp.c.type.ArrayType;
import java.util.ArrayList;
import java.util.List;

/** Parses declarators and parameter lists. */
final class DeclaratorParser {
    /** Whether a declarator has a name. */
    enum Naming {
        NAMED,
        ABSTRACT,
        EITHER
    }

    private final Parser parser;
    private final TokenStream tokens;
    private final Sema sema;

    DeclaratorParser(Parser parser) {
        this.parser = parser;
        this.tokens = parser.tokens;
        this.sema = parser.sema;
    }

    Declarator parse(Naming naming) {
        tokens.enterNested();
        List<Derivation> derivations = new ArrayList<>();
        Attributes attributes = parser.attributes.parse();
        while (tokens.accept(TokenKind.STAR)) {
            int qualifiers = 0;
            while (SpecifierParser.qualifier(tokens.kind()) != 0 || parser.attributes.atAttribute()) {
                qualifiers |= qualifiers();
                attributes = attributes.with(parser.attributes.parse());
            }
            derivations.add(new Derivation.Pointer(qualifiers));
            if (derivations.size() > TokenStream.NESTING_LIMIT) {
                throw sema.reject(tokens.location(), "the declarator is too complex");
            }
        }
        int firstSuffix = derivations.size();
        Declarator inner = core(naming, derivations);
        attributes = attributes.with(parser.attributes.parse());
        while (tokens.at(TokenKind.LEFT_BRACKET) || tokens.at(TokenKind.LEFT_PAREN)) {
            if (derivations.size() > TokenStream.NESTING_LIMIT) {
                throw sema.reject(tokens.location(), "the declarator is too complex");
            }
            derivations.add(firstSuffix, tokens.advance().is(TokenKind.LEFT_BRACKET) ? array() : function());
            attributes = attributes.with(parser.attributes.parse());
        }
        derivations.addAll(inner.derivations());
        tokens.leaveNested();
        return new Declarator(inner.name(), derivations, attributes.with(inner.attributes()), inner.location());
    }

    /** The name or parenthesized declarator. A parenthesis that turns out to open parameters adds a derivation. */
    private Declarator core(Naming naming, List<Derivation> derivations) {
        int location = tokens.location();
        if (naming != Naming.ABSTRACT && tokens.at(TokenKind.IDENTIFIER)) {
            return new Declarator(tokens.advance().identifier(), List.of(), Attributes.NONE, location);
        }
        if (tokens.accept(TokenKind.LEFT_PAREN)) {
            Attributes attributes = parser.attributes.parse();
            boolean opensParameters = tokens.at(TokenKind.RIGHT_PAREN)
                    || tokens.at(TokenKind.ELLIPSIS)
                    || parser.specifiers.startsDeclaration(tokens.current());
            if (naming == Naming.NAMED || !opensParameters) {
                Declarator inner = parse(naming);
                tokens.expect(TokenKind.RIGHT_PAREN);
                return inner.with(attributes);
            }
            derivations.add(function());
        } else if (naming == Naming.NAMED) {
            throw tokens.expected("identifier or '('");
        }
        return new Declarator(null, List.of(), Attributes.NONE, location);
    }

    private int qualifiers() {
        int qualifiers = 0;
        while (SpecifierParser.qualifier(tokens.kind()) != 0) {
            qualifiers |= SpecifierParser.qualifier(tokens.advance().kind());
        }
        return qualifiers;
    }

    private Derivation array() {
        int qualifiers = qualifiers();
        tokens.accept(TokenKind.STATIC);
        qualifiers |= qualifiers();
        ArrayType.Length length;
        if (tokens.at(TokenKind.RIGHT_BRACKET)) {
            length = new ArrayType.Unknown();
        } else if (tokens.at(TokenKind.STAR) && tokens.peek().is(TokenKind.RIGHT_BRACKET)) {
            tokens.advance();
            length = sema.lengths().unspecified();
        } else {
            length = sema.lengths().of(sema.constants().require(parser.expressions::assignment));
        }
        tokens.expect(TokenKind.RIGHT_BRACKET);
        return new Derivation.Array(length, qualifiers);
    }

    private Derivation function() {
        sema.scopes().enter();
        int pendingLengths = sema.lengths().mark();
        List<Variable> parameters = new ArrayList<>();
        List<Token> names = new ArrayList<>();
        boolean variadic = false;
        boolean prototype = sema.atLeast(Standard.Edition.C23);
        if (atIdentifierList()) {
            prototype = false;
            do {
                names.add(tokens.expect(TokenKind.IDENTIFIER));
            } while (tokens.accept(TokenKind.COMMA));
        } else if (!tokens.at(TokenKind.RIGHT_PAREN)) {
            prototype = true;
            do {
                variadic = tokens.accept(TokenKind.ELLIPSIS);
                if (!variadic) {
                    parameter(parameters);
                }
            } while (!variadic && tokens.accept(TokenKind.COMMA));
        }
        tokens.expect(TokenKind.RIGHT_PAREN);
        List<Expr> lengths = sema.lengths().takeSince(pendingLengths);
        return new Derivation.Function(
                parameters, names, variadic, prototype, lengths, sema.scopes().suspend());
    }

    private boolean atIdentifierList() {
        return tokens.at(TokenKind.IDENTIFIER)
                && !parser.specifiers.startsTypeName(tokens.current())
                && (tokens.peek().is(TokenKind.COMMA) || tokens.peek().is(TokenKind.RIGHT_PAREN));
    }

    private void parameter(List<Variable> parameters) {
        Attributes leading = parser.attributes.parse();
        if (!parser.specifiers.startsDeclaration(tokens.current()) && !parser.specifiers.atUnknownTypeName()) {
            throw tokens.expected("a parameter declaration");
        }
        Specifiers specifiers = parser.specifiers.specifiers(leading);
        Declarator declarator = parse(Naming.EITHER);
        boolean meansNoParameters = specifiers.type().type().isVoid()
                && declarator.name() == null
                && declarator.derivations().isEmpty()
                && parameters.isEmpty()
                && tokens.at(TokenKind.RIGHT_PAREN);
        if (!meansNoParameters) {
            parameters.add(sema.declarations().parameter(specifiers, declarator));
        }
    }
}
