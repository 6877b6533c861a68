package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Turns tokens into text and text into tokens. */
final class Spellings {
    private Spellings() {}

    /** The tokens' spellings, with one space wherever white space was between two. */
    static byte[] join(List<Token> tokens) {
        var out = new ByteArrayOutputStream();
        for (Token token : tokens) {
            if (token.has(Token.SPACE_BEFORE) && out.size() > 0) {
                out.write(' ');
            }
            out.write(token.bytes(), token.start(), token.length());
        }
        return out.toByteArray();
    }

    static String text(List<Token> tokens) {
        return new String(join(tokens), StandardCharsets.UTF_8);
    }

    /** The string literal that the {@code #} operator makes. */
    static byte[] stringize(List<Token> tokens) {
        var out = new ByteArrayOutputStream();
        out.write('"');
        boolean spaced = false;
        for (Token token : tokens) {
            spaced |= token.has(Token.SPACE_BEFORE);
            if (token.length() == 0) {
                continue;
            }
            if (spaced && out.size() > 1) {
                out.write(' ');
            }
            spaced = false;
            boolean isLiteral = !token.isWord() && token.length() > 1;
            for (int at = token.start(); at < token.end(); at++) {
                byte next = token.bytes()[at];
                if (next == '"' || (next == '\\' && isLiteral)) {
                    out.write('\\');
                }
                out.write(next);
            }
        }
        out.write('"');
        return out.toByteArray();
    }

    /** What a string literal holds, with {@code \"} and {@code \\} undone, as {@code _Pragma} reads it. */
    static byte[] destringize(Token literal) {
        var out = new ByteArrayOutputStream();
        byte[] bytes = literal.bytes();
        int at = literal.start();
        while (bytes[at] != '"') {
            at++;
        }
        for (at++; at < literal.end() - 1; at++) {
            if (bytes[at] == '\\' && (bytes[at + 1] == '"' || bytes[at + 1] == '\\')) {
                at++;
            }
            out.write(bytes[at]);
        }
        return out.toByteArray();
    }

    static String unquote(Token literal) {
        return new String(destringize(literal), StandardCharsets.UTF_8);
    }

    /** A string literal that holds {@code text}. */
    static String quote(String text) {
        String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
        return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
    }

    static Token token(TokenKind kind, String spelling, Token replaced) {
        byte[] bytes = spelling.getBytes(StandardCharsets.UTF_8);
        return Token.of(kind, replaced.flags() & Token.SPACING, replaced.location(), bytes);
    }
}
