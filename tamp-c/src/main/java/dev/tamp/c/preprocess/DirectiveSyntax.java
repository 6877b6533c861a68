package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.Lexer;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.source.Warning;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the parts that directives have in common. */
final class DirectiveSyntax {
    private final Unit unit;
    private final Identifier defined;
    private @Nullable Directive[] directivesById = new Directive[0];

    DirectiveSyntax(Unit unit) {
        this.unit = unit;
        defined = unit.identifiers().intern("defined");
        for (Directive directive : Directive.values()) {
            int id = unit.identifiers().intern(directive.spelling).id();
            directivesById = id < directivesById.length ? directivesById : Arrays.copyOf(directivesById, id + 32);
            directivesById[id] = directive;
        }
    }

    @Nullable
    Directive directiveNamed(Token name) {
        return name.isWord() && name.identifier().id() < directivesById.length
                ? directivesById[name.identifier().id()]
                : null;
    }

    boolean isDefinedOperator(Token token) {
        return token.isWord() && token.identifier().equals(defined);
    }

    /** Returns null after reporting an error. */
    @Nullable
    Token macroName(Lexer lexer, Directive directive) {
        Token name = lexer.next();
        if (name.is(TokenKind.END_OF_LINE)) {
            unit.diagnostics().error(name.location(), "no macro name given in " + directive);
        } else if (!name.isWord()) {
            unit.diagnostics().error(name.location(), "macro names must be identifiers");
        } else if (isDefinedOperator(name) && !directive.isConditional()) {
            unit.diagnostics().error(name.location(), "'defined' cannot be used as a macro name");
        } else {
            return name;
        }
        return null;
    }

    void expectEndOfLine(Lexer lexer, Directive directive) {
        if (lexer.peek() != '\n' && !unit.has(COptions.Flag.ASSEMBLER)) {
            boolean isLabel = directive == Directive.ELSE || directive == Directive.ENDIF;
            unit.diagnostics()
                    .warning(
                            isLabel ? Warning.ENDIF_LABELS : Warning.GENERAL,
                            lexer.location(),
                            "extra tokens at the end of " + directive);
        }
    }
}
