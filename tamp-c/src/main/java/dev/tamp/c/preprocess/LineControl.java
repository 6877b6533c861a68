package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.preprocess.Listener.Move;
import dev.tamp.c.source.Inclusion;
import dev.tamp.c.source.SourceMap;
import java.util.List;

/** Carries out {@code #line 12 "file"} and the line marker {@code # 12 "file" 1 3}. */
final class LineControl {
    private final Unit unit;
    private final FileStack files;

    LineControl(Unit unit, FileStack files) {
        this.unit = unit;
        this.files = files;
    }

    /** The directive's line has been read to its end. */
    void execute(Token directive, List<Token> operands, boolean isMarker) {
        int line = operands.isEmpty() ? -1 : lineNumber(operands.getFirst());
        if (line < 0) {
            unit.diagnostics().error(directive.location(), "expected a line number from 0 to " + Integer.MAX_VALUE);
            return;
        }
        Inclusion.Presentation current = files.top().inclusion.current();
        String name = current.name();
        boolean system = current.system();
        if (operands.size() > 1) {
            Token literal = operands.get(1);
            if (!literal.is(TokenKind.STRING)) {
                unit.diagnostics().error(literal.location(), "'" + literal + "' is not a valid file name");
                return;
            }
            name = Spellings.unquote(literal);
            system &= !isMarker;
        }
        Move move = Move.RENUMBER;
        int includedFrom = current.includedFrom();
        for (int i = 2; isMarker && i < operands.size(); i++) {
            Token flag = operands.get(i);
            switch (flag.text()) {
                case "1" -> {
                    move = Move.ENTER;
                    includedFrom = directive.location();
                }
                case "2" -> {
                    if (includedFrom != SourceMap.NONE) {
                        move = Move.RETURN;
                        includedFrom = unit.sources().presentation(includedFrom).includedFrom();
                    }
                }
                case "3", "4" -> system = true;
                default -> unit.diagnostics().error(flag.location(), "invalid flag '" + flag + "' in a line marker");
            }
        }
        files.renumber(move, line, name, system, includedFrom);
    }

    private static int lineNumber(Token token) {
        try {
            return Integer.parseInt(token.text());
        } catch (NumberFormatException _) {
            return -1;
        }
    }
}
