package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.PragmaToken;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.preprocess.TextOptions.MacroDump;
import dev.tamp.c.source.Position;
import dev.tamp.c.source.SourceMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes preprocessed text as {@code -E} does: reading it again gives the same tokens on the same lines. */
final class TextWriter implements Listener {
    /** A longer gap between lines gets a line marker in place of blank lines. */
    private static final int MAX_BLANK_LINES = 7;

    private static final int MAX_INDENT = 256;
    private static final int CHUNK_SIZE = 1 << 16;

    private final Unit unit;
    private final SourceMap sources;
    private final MacroDefinitions definitions;
    private final TextOptions options;
    private final boolean writesText;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();
    private final Set<Identifier> macroNames = new TreeSet<>(Comparator.comparing(Identifier::name));
    /** The source line that the current output line stands for. */
    private int line;
    /** The last token on the current output line. */
    private @Nullable Token previous;

    TextWriter(Unit unit, MacroDefinitions definitions, TextOptions options) {
        this.unit = unit;
        this.definitions = definitions;
        this.options = options;
        sources = unit.sources();
        writesText = options.macroDump() != MacroDump.ONLY;
    }

    void write(MacroExpander tokens, OutputStream out) throws IOException {
        boolean followsLines = options.lineMarkers() && !unit.has(COptions.Flag.ASSEMBLER);
        for (Token token = tokens.next(); !token.is(TokenKind.END_OF_FILE); token = tokens.next()) {
            if (token instanceof PragmaToken pragma) {
                writeDirective(pragma.location(), "#pragma ", Spellings.join(pragma.operands()));
            } else if (writesText) {
                writeToken(token, followsLines && !tokens.isInExpansion());
            }
            if (text.size() >= CHUNK_SIZE) {
                text.writeTo(out);
                text.reset();
            }
        }
        endLine();
        for (Identifier name : macroNames) {
            if (name.definition() instanceof Macro macro) {
                writeLine("#define ", definitions.spell(macro));
            }
        }
        text.writeTo(out);
    }

    @Override
    public void moved(Move move, int location) {
        endLine();
        writeMarker(location, move == Move.ENTER ? " 1" : move == Move.RETURN ? " 2" : "");
    }

    @Override
    public void including(int location) {
        if (location != SourceMap.NONE) {
            startLine(location);
        }
    }

    @Override
    public void defined(Macro macro) {
        if (options.macroDump() == MacroDump.ALSO) {
            writeDirective(macro.nameToken.location(), "#define ", definitions.spell(macro));
        } else if (options.macroDump() == MacroDump.ONLY) {
            macroNames.add(macro.nameToken.identifier());
        }
    }

    @Override
    public void undefined(Token name) {
        if (options.macroDump() == MacroDump.ALSO) {
            writeDirective(name.location(), "#undef ", name.text().getBytes(StandardCharsets.UTF_8));
        }
    }

    private void writeToken(Token token, boolean followsLine) {
        Token last = previous;
        if (last == null || token.has(Token.LINE_START) || (followsLine && isOnAnotherLine(token))) {
            int indent = Math.min(startLine(token.location()).column() - 1, MAX_INDENT);
            // A '#' in the first column would be read as a directive.
            boolean shielded = token.is(TokenKind.HASH) && !unit.has(COptions.Flag.ASSEMBLER);
            print(" ".repeat(shielded ? Math.max(indent, 1) : token.has(Token.LINE_START) ? indent : 0));
        } else if (token.has(Token.SPACE_BEFORE) || wouldJoin(last, token)) {
            text.write(' ');
        }
        text.write(token.bytes(), token.start(), token.length());
        previous = token;
    }

    private boolean isOnAnotherLine(Token token) {
        return !token.is(TokenKind.HASH) && sources.position(token.location()).line() != line;
    }

    /** Whether two tokens that macros brought together would be read as something else without a space. */
    private boolean wouldJoin(Token left, Token right) {
        if (left.adjoins(right)) {
            return false;
        }
        byte next = right.bytes()[right.start()];
        if (left.is(TokenKind.SLASH) ? next == '/' || next == '*' : left.is(TokenKind.DOT) && next == '.') {
            return true;
        }
        byte[] both = Spellings.join(List.of(left, right));
        return unit.lexers().tokenize(both, right.location()).getFirst().length() != left.length();
    }

    private void writeDirective(int location, String keyword, byte[] operands) {
        if (writesText) {
            startLine(location);
            writeLine(keyword, operands);
        }
    }

    private void writeLine(String keyword, byte[] operands) {
        print(keyword);
        text.writeBytes(operands);
        text.write('\n');
        line++;
    }

    /** Starts an output line that stands for the source line of {@code location}. */
    private Position startLine(int location) {
        endLine();
        Position position = sources.position(location);
        long gap = (long) position.line() - line;
        if (gap < 0 || gap > MAX_BLANK_LINES) {
            writeMarker(location, "");
        } else if (options.lineMarkers() && writesText) {
            print("\n".repeat((int) gap));
        }
        line = position.line();
        return position;
    }

    private void endLine() {
        if (previous != null) {
            text.write('\n');
            line++;
            previous = null;
        }
    }

    private void writeMarker(int location, String flag) {
        Position position = sources.position(location);
        line = position.line();
        if (options.lineMarkers() && writesText) {
            String system = sources.presentation(location).system() ? " 3 4" : "";
            print("# " + line + " " + Spellings.quote(position.file()) + flag + system + "\n");
        }
    }

    private void print(String string) {
        text.writeBytes(string.getBytes(StandardCharsets.UTF_8));
    }
}
