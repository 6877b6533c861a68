package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.Lexer;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.source.Diagnostics;
import dev.tamp.c.source.Warning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the tokens of the source files, carrying out the directives between them. */
final class Directives {
    private final Unit unit;
    private final Diagnostics diagnostics;
    private final FileStack files;
    private final MacroDefinitions definitions;
    private final DirectiveSyntax syntax;
    private final Pragmas pragmas;
    private final MacroExpander expander;
    private final Conditionals conditionals;
    private final LineControl lineControl;
    private final boolean preprocessed;
    private boolean inDirective;

    Directives(Unit unit, FileStack files, MacroDefinitions definitions) {
        this.unit = unit;
        this.files = files;
        this.definitions = definitions;
        diagnostics = unit.diagnostics();
        preprocessed = unit.has(COptions.Flag.PREPROCESSED);
        syntax = new DirectiveSyntax(unit);
        pragmas = new Pragmas(unit, files);
        // The two call each other: directives expand macros, and may stand among a macro's arguments.
        expander = new MacroExpander(unit, this, definitions, new BuiltinExpander(unit, files, pragmas));
        conditionals = new Conditionals(files, syntax, new ConditionEvaluator(unit, expander, syntax), diagnostics);
        lineControl = new LineControl(unit, files);
    }

    MacroExpander expander() {
        return expander;
    }

    boolean isInDirective() {
        return inDirective;
    }

    boolean isLeftParenthesisNext() {
        return files.lexer().peek() == '(';
    }

    /** The next live token. With {@code withinFile}, the end of an included file is reported and not passed. */
    Token next(boolean withinFile) {
        while (true) {
            Token token = files.lexer().next();
            if (token.is(TokenKind.HASH) && token.has(Token.LINE_START)) {
                inDirective = true;
                Token result = execute(token, withinFile);
                inDirective = false;
                if (result != null) {
                    return result;
                }
            } else if (token.is(TokenKind.END_OF_FILE) && !withinFile) {
                conditionals.endFile();
                if (!files.leave()) {
                    return token;
                }
            } else {
                return token;
            }
        }
    }

    /** Carries out the directive that {@code hash} starts, and returns the token that it leaves, if any. */
    private @Nullable Token execute(Token hash, boolean inArguments) {
        Lexer lexer = files.lexer();
        lexer.beginDirective();
        Token name = lexer.next();
        Directive directive = syntax.directiveNamed(name);
        if (directive == null) {
            return executeUnnamed(hash, name, lexer);
        }
        if (preprocessed && directive != Directive.PRAGMA) {
            if (directive != Directive.DEFINE && directive != Directive.UNDEF && directive != Directive.IDENT) {
                diagnostics.error(hash.location(), directive + " in input that is already preprocessed");
            }
            lexer.endDirective();
            return null;
        }
        switch (directive) {
            case IF, IFDEF, IFNDEF, ELIF, ELIFDEF, ELIFNDEF, ELSE, ENDIF ->
                conditionals.execute(directive, hash.location());
            case DEFINE, UNDEF -> define(directive, lexer);
            case INCLUDE, INCLUDE_NEXT, IMPORT -> include(directive, lexer, inArguments);
            case LINE -> lineControl.execute(name, expandedLine(lexer), false);
            case ERROR -> diagnostics.error(name.location(), "#error " + Spellings.text(line(lexer)));
            case WARNING ->
                diagnostics.warning(Warning.CPP, name.location(), "#warning " + Spellings.text(line(lexer)));
            case PRAGMA -> {
                return pragmas.execute(hash.location(), line(lexer));
            }
            case IDENT, SCCS -> lexer.endDirective();
        }
        return null;
    }

    private @Nullable Token executeUnnamed(Token hash, Token name, Lexer lexer) {
        if (name.is(TokenKind.END_OF_LINE)) {
            lexer.endDirective();
        } else if (unit.has(COptions.Flag.ASSEMBLER)) {
            // It is the assembler's comment, or its line marker.
            lexer.resumeText(name);
            return hash;
        } else if (name.is(TokenKind.NUMBER)) {
            List<Token> operands = line(lexer);
            operands.addFirst(name);
            lineControl.execute(name, operands, true);
        } else {
            diagnostics.error(name.location(), "invalid preprocessing directive #" + name);
            lexer.endDirective();
        }
        return null;
    }

    private void define(Directive directive, Lexer lexer) {
        Token name = syntax.macroName(lexer, directive);
        if (name != null && directive == Directive.DEFINE) {
            files.listener().defined(definitions.define(name, lexer, files.top().inclusion));
        } else if (name != null) {
            syntax.expectEndOfLine(lexer, directive);
            definitions.undefine(name);
            files.listener().undefined(name);
        }
        lexer.endDirective();
    }

    private void include(Directive directive, Lexer lexer, boolean inArguments) {
        HeaderName name = HeaderName.read(lexer, expander, diagnostics);
        expander.discardPending();
        if (name != null) {
            syntax.expectEndOfLine(lexer, directive);
        }
        lexer.endDirective();
        if (name != null && inArguments) {
            diagnostics.error(name.location(), directive + " among the arguments of a macro");
        } else if (name != null) {
            files.include(name, directive == Directive.INCLUDE_NEXT, directive == Directive.IMPORT);
        }
    }

    private static List<Token> line(Lexer lexer) {
        List<Token> tokens = lexer.restOfLine();
        lexer.endDirective();
        return tokens;
    }

    private List<Token> expandedLine(Lexer lexer) {
        List<Token> tokens = new ArrayList<>();
        for (Token token = expander.next(); !token.is(TokenKind.END_OF_LINE); token = expander.next()) {
            tokens.add(token);
        }
        lexer.endDirective();
        return tokens;
    }
}
