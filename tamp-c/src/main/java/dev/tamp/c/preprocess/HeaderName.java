package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Lexer;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.source.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operand of {@code #include} or {@code __has_include}, without its quotes or angle brackets. */
record HeaderName(String path, boolean angled, int location) {
    /** Reads a name that is written out or made by macros; returns null after reporting an error. */
    static @Nullable HeaderName read(Lexer lexer, MacroExpander tokens, Diagnostics diagnostics) {
        if (tokens.isIdle() && lexer.peek() == '<') {
            int location = lexer.location();
            String path = lexer.angledName();
            if (path != null) {
                return new HeaderName(path, true, location);
            }
        }
        Token first = tokens.next();
        if (first.is(TokenKind.STRING) && first.bytes()[first.start()] == '"') {
            return new HeaderName(first.text().substring(1, first.text().length() - 1), false, first.location());
        }
        Token token = first;
        if (first.is(TokenKind.LESS)) {
            List<Token> parts = new ArrayList<>();
            for (token = tokens.next(); token.length() > 0; token = tokens.next()) {
                if (token.is(TokenKind.GREATER)) {
                    return new HeaderName(Spellings.text(parts), true, first.location());
                }
                parts.add(token);
            }
        }
        diagnostics.error(first.location(), "expected \"FILENAME\" or <FILENAME>");
        tokens.pushBack(token);
        return null;
    }
}
