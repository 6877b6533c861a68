package dev.tamp.c.parse;

import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.TranslationUnit;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.preprocess.Preprocessor;
import dev.tamp.c.sema.Rejection;
import dev.tamp.c.sema.Sema;
import java.util.ArrayList;

/** Parses one translation unit. It is also how the parsers of the separate constructs reach each other. */
public final class Parser {
    final Sema sema;
    final TokenStream tokens;
    final AttributeParser attributes;
    final SpecifierParser specifiers;
    final TagParser tags;
    final DeclaratorParser declarators;
    final DeclarationParser declarations;
    final InitializerParser initializers;
    final ExpressionParser expressions;
    final SpecialFormParser specialForms;
    final StatementParser statements;
    final AsmParser asm;

    public Parser(Preprocessor source, Sema sema) {
        this.sema = sema;
        tokens = new TokenStream(source, sema);
        attributes = new AttributeParser(this);
        specifiers = new SpecifierParser(this);
        tags = new TagParser(this);
        declarators = new DeclaratorParser(this);
        declarations = new DeclarationParser(this);
        initializers = new InitializerParser(this);
        expressions = new ExpressionParser(this);
        specialForms = new SpecialFormParser(this);
        statements = new StatementParser(this);
        asm = new AsmParser(this);
    }

    /** Reads the whole input. The result is only meaningful if no error was reported. */
    public TranslationUnit parse() {
        while (!tokens.at(TokenKind.END_OF_FILE)) {
            if (tokens.at(TokenKind.RIGHT_BRACE)) {
                sema.error(tokens.advance().location(), "unmatched '}'");
            } else {
                recovering(this::externalDeclaration);
            }
        }
        return sema.finish();
    }

    private void externalDeclaration() {
        if (tokens.at(TokenKind.ASM)) {
            asm.fileScope();
        } else if (!tokens.accept(TokenKind.SEMICOLON) && !tokens.accept(TokenKind.EXTENSION)) {
            declarations.declaration(Attributes.NONE, new ArrayList<>());
        }
    }

    /** Runs {@code construct}; if that meets an error, skips to where the next one starts. */
    void recovering(Runnable construct) {
        TokenStream.Checkpoint start = tokens.checkpoint();
        int scopeDepth = sema.scopes().depth();
        try {
            construct.run();
        } catch (Rejection _) {
            sema.scopes().leaveTo(scopeDepth);
            tokens.recover(start);
        }
    }
}
