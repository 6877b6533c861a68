package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.Lexer;
import dev.tamp.c.lex.Token;
import dev.tamp.c.source.Diagnostics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries out {@code #if} and its kin. False groups are skipped at once, so every token that the lexer gives elsewhere
 * is live. A conditional that spans its whole file is remembered as that file's include guard.
 */
final class Conditionals {
    /** A conditional whose {@code #endif} is still to come. */
    static final class Open {
        private final int location;
        private boolean taken;
        private boolean sawElse;
        private @Nullable Identifier guard;

        private Open(int location) {
            this.location = location;
        }
    }

    private final FileStack files;
    private final DirectiveSyntax syntax;
    private final ConditionEvaluator evaluator;
    private final Diagnostics diagnostics;

    Conditionals(FileStack files, DirectiveSyntax syntax, ConditionEvaluator evaluator, Diagnostics diagnostics) {
        this.files = files;
        this.syntax = syntax;
        this.evaluator = evaluator;
        this.diagnostics = diagnostics;
    }

    /** Finishes the directive, whose {@code #} is at {@code location}, and moves to the next live line. */
    void execute(Directive directive, int location) {
        boolean live = step(directive, location);
        Lexer lexer = files.lexer();
        int depth = 0;
        while (!live && lexer.skipToDirective()) {
            Token name = lexer.next();
            Directive found = syntax.directiveNamed(name);
            if (found != null && found.isConditional()) {
                if (depth == 0 && !found.opensConditional()) {
                    live = step(found, name.location());
                    continue;
                }
                depth += found.opensConditional() ? 1 : found == Directive.ENDIF ? -1 : 0;
            }
            lexer.endDirective();
        }
    }

    /** Reports the conditionals that the current file leaves open. */
    void endFile() {
        for (Open open : files.top().conditionals) {
            diagnostics.error(open.location, "unterminated conditional: #endif is missing");
        }
        files.top().conditionals.clear();
    }

    /** Reads one directive to its end, and returns whether the lines after it are live. */
    private boolean step(Directive directive, int location) {
        FileStack.Frame frame = files.top();
        List<Open> stack = frame.conditionals;
        if (directive.opensConditional()) {
            stack.add(new Open(location));
        } else if (stack.isEmpty()) {
            diagnostics.error(location, directive + " without #if");
            frame.lexer.endDirective();
            return true;
        }
        Open open = stack.getLast();
        if (directive == Directive.ENDIF) {
            close(frame);
            return true;
        }
        if (open.sawElse) {
            diagnostics.error(location, directive + " after #else");
            diagnostics.note(open.location, "the conditional began here");
        }
        if (directive == Directive.ELSE) {
            open.sawElse = true;
            syntax.expectEndOfLine(frame.lexer, directive);
        }
        boolean live = !open.taken && (directive == Directive.ELSE || test(directive, open, frame.lexer));
        open.taken |= live;
        if (location != frame.firstToken) {
            open.guard = null;
        }
        frame.lexer.endDirective();
        return live;
    }

    private boolean test(Directive directive, Open open, Lexer lexer) {
        if (directive == Directive.IF || directive == Directive.ELIF) {
            boolean value = evaluator.evaluate();
            open.guard = evaluator.guard();
            return value;
        }
        Token name = syntax.macroName(lexer, directive);
        if (name == null) {
            return false;
        }
        syntax.expectEndOfLine(lexer, directive);
        boolean negated = directive == Directive.IFNDEF || directive == Directive.ELIFNDEF;
        open.guard = negated ? name.identifier() : null;
        return (name.definition() == null) == negated;
    }

    private void close(FileStack.Frame frame) {
        syntax.expectEndOfLine(frame.lexer, Directive.ENDIF);
        frame.lexer.endDirective();
        Identifier guard = frame.conditionals.removeLast().guard;
        if (guard != null && frame.lexer.peek() == 0) {
            frame.found.header().guard = guard;
        }
    }
}
