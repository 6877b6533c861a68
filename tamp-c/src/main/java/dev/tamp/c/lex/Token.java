package dev.tamp.c.lex;

import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable token. Its spelling is {@code bytes()[start(), end())}, with line splices already removed. */
public sealed class Token permits PragmaToken {
    /** Flag: white space precedes the token. */
    public static final int SPACE_BEFORE = 1;
    /** Flag: the token is the first of its line. */
    public static final int LINE_START = 2;
    /** Flag: the token named a macro while that macro was being expanded, so it is never replaced. */
    public static final int NEVER_EXPAND = 4;

    /** The flags that describe white space. */
    public static final int SPACING = SPACE_BEFORE | LINE_START;

    private final TokenKind kind;
    private final int flags;
    private final int location;
    private final @Nullable Identifier identifier;
    private final byte[] bytes;
    private final int start;
    private final int end;

    Token(TokenKind kind, int flags, int location, @Nullable Identifier identifier, byte[] bytes, int start, int end) {
        this.kind = kind;
        this.flags = flags;
        this.location = location;
        this.identifier = identifier;
        this.bytes = bytes;
        this.start = start;
        this.end = end;
    }

    /** A token other than an identifier or keyword that is in no source file. */
    public static Token of(TokenKind kind, int flags, int location, byte[] spelling) {
        return new Token(kind, flags, location, null, spelling, 0, spelling.length);
    }

    /** A copy with other flags at another location. */
    public Token with(int newFlags, int newLocation) {
        return new Token(kind, newFlags, newLocation, identifier, bytes, start, end);
    }

    /** This token with the white space that {@code otherFlags} describe before it. */
    public final Token withSpacing(int otherFlags) {
        int newFlags = (flags & ~SPACING) | (otherFlags & SPACING);
        return newFlags == flags ? this : with(newFlags, location);
    }

    public final TokenKind kind() {
        return kind;
    }

    public final boolean is(TokenKind expected) {
        return kind == expected;
    }

    public final int flags() {
        return flags;
    }

    public final boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** A location in the translation unit's {@link dev.tamp.c.source.SourceMap}. */
    public final int location() {
        return location;
    }

    /** Whether this is an identifier or a keyword. */
    public final boolean isWord() {
        return identifier != null;
    }

    /** The name of an identifier or keyword. */
    public final Identifier identifier() {
        return Objects.requireNonNull(identifier);
    }

    /** The macro that this token names, if any. */
    public final Identifier.@Nullable Definition definition() {
        return identifier == null ? null : identifier.definition();
    }

    /** The shared buffer that holds the spelling; never write to it. */
    public final byte[] bytes() {
        return bytes;
    }

    public final int start() {
        return start;
    }

    public final int end() {
        return end;
    }

    public final int length() {
        return end - start;
    }

    /** Whether {@code next} was written directly after this token. */
    @SuppressWarnings("ReferenceEquality") // The same buffer, not an equal one.
    public final boolean adjoins(Token next) {
        return bytes == next.bytes && end == next.start;
    }

    /** The spelling, read as UTF-8. */
    public final String text() {
        return identifier != null ? identifier.name() : new String(bytes, start, length(), StandardCharsets.UTF_8);
    }

    @Override
    public final String toString() {
        return start == end ? kind.description() : text();
    }
}
