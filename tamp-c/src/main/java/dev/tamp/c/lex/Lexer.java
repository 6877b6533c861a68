package dev.tamp.c.lex;

import static dev.tamp.c.lex.CharacterClasses.EXTENDED;
import static dev.tamp.c.lex.CharacterClasses.SIGNIFICANT;
import static dev.tamp.c.lex.CharacterClasses.WORD;

import dev.tamp.c.COptions;
import dev.tamp.c.Standard;
import dev.tamp.c.source.Diagnostics;
import dev.tamp.c.source.Inclusion;
import dev.tamp.c.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits the bytes of a {@link SourceFile} into preprocessing tokens, or steps over lines without making any.
 *
 * <p>The text ends in a line feed and padding, so only line feeds and block comments check for the end.
 */
public final class Lexer {
    /** What all lexers of a translation unit share. */
    public static final class Factory {
        private final IdentifierTable identifiers;
        private final Diagnostics diagnostics;
        private final boolean isoC89;
        private final boolean digraphs;
        private final boolean unicodeLiterals;
        private final boolean c23;
        private final boolean assembler;

        public Factory(COptions options, IdentifierTable identifiers, Diagnostics diagnostics) {
            Standard standard = options.standard();
            this.identifiers = identifiers;
            this.diagnostics = diagnostics;
            assembler = options.has(COptions.Flag.ASSEMBLER);
            isoC89 = !standard.gnu() && !standard.atLeast(Standard.Edition.C99);
            digraphs = standard.gnu() || standard.atLeast(Standard.Edition.C94);
            unicodeLiterals = standard.hasUnicodeLiterals();
            c23 = standard.atLeast(Standard.Edition.C23);
        }

        public Lexer open(Inclusion inclusion) {
            return new Lexer(this, inclusion.file().text(), inclusion.file().length(), inclusion.base(), false);
        }

        /** A lexer for the rest of the directive in which {@code location} lies. */
        public Lexer reopen(Inclusion inclusion, int location) {
            Lexer lexer = open(inclusion);
            lexer.position = location - inclusion.base();
            lexer.rereading = true;
            lexer.beginDirective();
            return lexer;
        }

        /** The tokens of a line that the preprocessor made up, all placed at {@code location}. */
        public List<Token> tokenize(byte[] line, int location) {
            byte[] text = Arrays.copyOf(line, line.length + 1 + SourceFile.PADDING);
            text[line.length] = '\n';
            Lexer lexer = new Lexer(this, text, line.length + 1, location, true);
            lexer.beginDirective();
            return lexer.restOfLine();
        }
    }

    private final Factory dialect;
    private final IdentifierTable identifiers;
    private final byte[] text;
    private final int limit;
    private final int base;
    private final boolean madeUp;
    private int position;
    /** The flags of the next token. */
    private int flags = Token.LINE_START;

    private boolean inDirective;
    /** Whether the text was passed earlier, perhaps before a name in it was poisoned. */
    private boolean rereading;

    private Lexer(Factory dialect, byte[] text, int limit, int base, boolean madeUp) {
        this.dialect = dialect;
        this.identifiers = dialect.identifiers;
        this.text = text;
        this.limit = limit;
        this.base = base;
        this.madeUp = madeUp;
    }

    /** The location of the first byte not yet read. */
    public int location() {
        return locationOf(position);
    }

    /** From now until {@link #endDirective}, the line's end gives {@link TokenKind#END_OF_LINE} again and again. */
    public void beginDirective() {
        inDirective = true;
        flags = 0;
    }

    /** Drops what is left of the line and moves to the start of the next. */
    public void endDirective() {
        skipToEndOfLine();
        position++;
        inDirective = false;
        flags = Token.LINE_START;
    }

    /** Takes back {@code last}, the token just read, as the line has turned out to be no directive. */
    public void resumeText(Token last) {
        position = last.start();
        flags = last.flags();
        inDirective = false;
    }

    public List<Token> restOfLine() {
        List<Token> tokens = new ArrayList<>();
        for (Token token = next(); !token.is(TokenKind.END_OF_LINE); token = next()) {
            tokens.add(token);
        }
        return tokens;
    }

    public Token next() {
        skipSpace();
        int start = position;
        byte first = text[start];
        if (CharacterClasses.is(first, WORD)) {
            return first <= '9' ? number(start) : word(start);
        }
        return switch (first) {
            case '\n' -> token(TokenKind.END_OF_LINE, start, start);
            case '"', '\'' -> quoted(start, start);
            case '.' -> CharacterClasses.isDigit(text[start + 1]) ? number(start) : punctuator(start);
            default -> punctuator(start);
        };
    }

    /** Moves to the next token, and returns its first byte; a line feed ends a directive and 0 ends the file. */
    public byte peek() {
        skipSpace();
        return text[position];
    }

    /** Whether the very next byte, with no space between, is {@code expected}. */
    public boolean touches(char expected) {
        return text[position] == expected;
    }

    /** Reads {@code <name>} if that comes next; its characters are not tokens. */
    public @Nullable String angledName() {
        if (peek() != '<') {
            return null;
        }
        for (int end = position + 1; text[end] != '\n'; end++) {
            if (text[end] == '>') {
                String name = new String(text, position + 1, end - position - 1, StandardCharsets.UTF_8);
                position = end + 1;
                return name;
            }
        }
        return null;
    }

    /** Skips lines up to and including the {@code #} of the next directive, and begins it; false at the end. */
    public boolean skipToDirective() {
        while (true) {
            byte first = peek();
            if (position >= limit) {
                return false;
            }
            if ((first == '#' || first == '%') && next().is(TokenKind.HASH)) {
                beginDirective();
                return true;
            }
            skipToEndOfLine();
        }
    }

    /** Moves to the line feed that ends this line, and tells whether a {@code #} may have been passed. */
    public boolean skipToEndOfLine() {
        byte[] bytes = text;
        boolean sawHash = false;
        int at = position;
        while (true) {
            while (!CharacterClasses.is(bytes[at], SIGNIFICANT)) {
                at++;
            }
            switch (bytes[at]) {
                case '\n' -> {
                    position = at;
                    return sawHash;
                }
                case '/' -> at = Math.max(commentEnd(at), at + 1);
                case '"', '\'' -> {
                    at = isDigitSeparator(at) ? at : closingQuote(at);
                    at += bytes[at] == '\n' ? 0 : 1;
                }
                default -> {
                    sawHash |= bytes[at] == '#' || bytes[at + 1] == ':';
                    at++;
                }
            }
        }
    }

    private boolean isDigitSeparator(int at) {
        if (!dialect.c23 || text[at] != '\'' || !CharacterClasses.is(text[at + 1], WORD)) {
            return false;
        }
        int start = at;
        while (start > 0 && CharacterClasses.is(text[start - 1], WORD)) {
            start--;
        }
        return CharacterClasses.isDigit(text[start]) || (start > 0 && start < at && text[start - 1] == '\'');
    }

    private void skipSpace() {
        byte[] bytes = text;
        int at = position;
        int seen = flags;
        while (true) {
            byte next = bytes[at];
            if (next > '/') {
                break;
            } else if (next == ' ' || next == '\t' || next == '\f' || next == 0x0B || (next == 0 && at < limit)) {
                at++;
                seen |= Token.SPACE_BEFORE;
            } else if (next == '\n' && !inDirective) {
                at++;
                seen = Token.LINE_START | Token.SPACE_BEFORE;
            } else {
                int end = next == '/' ? commentEnd(at) : at;
                if (end == at) {
                    break;
                }
                at = end;
                seen |= Token.SPACE_BEFORE;
            }
        }
        position = at;
        flags = seen;
    }

    /** The end of the comment that starts with the slash at {@code start}, or {@code start} if none does. */
    private int commentEnd(int start) {
        byte[] bytes = text;
        if (bytes[start + 1] == '*') {
            for (int at = start + 3; at < limit; at++) {
                if (bytes[at] == '/' && bytes[at - 1] == '*') {
                    return at + 1;
                }
            }
            throw dialect.diagnostics.fatal(locationOf(start), "unterminated comment");
        }
        int at = start;
        if (bytes[start + 1] == '/' && !(dialect.isoC89 && bytes[start + 2] == '*')) {
            while (bytes[at] != '\n') {
                at++;
            }
        }
        return at;
    }

    private Token word(int start) {
        byte[] bytes = text;
        int hash = 0;
        int end = start;
        byte next = bytes[end];
        while (CharacterClasses.is(next, WORD)) {
            hash = IdentifierTable.extendHash(hash, next);
            next = bytes[++end];
        }
        if (CharacterClasses.is(next, EXTENDED)) {
            return extendedWord(start);
        }
        if ((next == '"' || next == '\'') && isLiteralPrefix(start, end)) {
            return quoted(start, end);
        }
        Identifier identifier = identifiers.intern(bytes, start, end - start, hash);
        return wordToken(identifier, start, end);
    }

    private Token extendedWord(int start) {
        int end = start;
        while (continuesWord(end)) {
            end += CharacterClasses.sequenceLength(text, end);
        }
        Identifier identifier = identifiers.intern(CharacterClasses.decodeName(text, start, end));
        return wordToken(identifier, start, end);
    }

    private Token wordToken(Identifier identifier, int start, int end) {
        if (identifier.poisoned && !rereading) {
            dialect.diagnostics.error(locationOf(start), "attempt to use poisoned '" + identifier + "'");
        }
        return token(identifier.kind, identifier, start, end);
    }

    private boolean continuesWord(int at) {
        if (!CharacterClasses.is(text[at], EXTENDED)) {
            return CharacterClasses.is(text[at], WORD);
        }
        return text[at] == '$' ? !dialect.assembler : CharacterClasses.isExtendedLetter(text, at);
    }

    private boolean isLiteralPrefix(int start, int quote) {
        byte first = text[start];
        if (quote - start == 1) {
            return first == 'L' || (dialect.unicodeLiterals && (first == 'u' || first == 'U'));
        }
        return quote - start == 2
                && first == 'u'
                && text[start + 1] == '8'
                && (text[quote] == '"' ? dialect.unicodeLiterals : dialect.c23);
    }

    private Token number(int start) {
        int end = start + 1;
        while (true) {
            byte next = text[end];
            if (next == '+' || next == '-') {
                int previous = text[end - 1] | 0x20;
                if (previous != 'e' && (previous != 'p' || dialect.isoC89)) {
                    break;
                }
                end++;
            } else if (CharacterClasses.is(next, WORD) || next == '.') {
                end++;
            } else if (next == '\'' && dialect.c23 && CharacterClasses.is(text[end + 1], WORD)) {
                end++;
            } else if (continuesWord(end)) {
                end += CharacterClasses.sequenceLength(text, end);
            } else {
                break;
            }
        }
        return token(TokenKind.NUMBER, start, end);
    }

    private Token quoted(int start, int quote) {
        int end = closingQuote(quote);
        if (text[end] != '\n') {
            return token(text[quote] == '"' ? TokenKind.STRING : TokenKind.CHARACTER, start, end + 1);
        }
        return token(TokenKind.OTHER, start, end);
    }

    /** Where the literal that opens at {@code quote} closes, or else where its line ends. */
    private int closingQuote(int quote) {
        byte[] bytes = text;
        int at = quote + 1;
        while (bytes[at] != bytes[quote] && bytes[at] != '\n') {
            at += bytes[at] == '\\' && bytes[at + 1] != '\n' ? 2 : 1;
        }
        return at;
    }

    private Token punctuator(int start) {
        int match = Punctuators.match(text, start, dialect.digraphs);
        if (match != Punctuators.NONE) {
            return token(Punctuators.kind(match), start, start + Punctuators.length(match));
        }
        if (start >= limit) {
            return token(TokenKind.END_OF_FILE, limit, limit);
        }
        return continuesWord(start)
                ? extendedWord(start)
                : token(TokenKind.OTHER, start, start + CharacterClasses.sequenceLength(text, start));
    }

    private Token token(TokenKind kind, int start, int end) {
        return token(kind, null, start, end);
    }

    private Token token(TokenKind kind, @Nullable Identifier identifier, int start, int end) {
        int location = locationOf(Math.min(start, limit - 1));
        Token token = new Token(kind, flags, location, identifier, text, start, end);
        position = end;
        flags = 0;
        return token;
    }

    private int locationOf(int offset) {
        return madeUp ? base : base + offset;
    }
}
