package dev.tamp.c.lex;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A name, interned for one translation unit: equal names are the same object. It carries what the name currently means
 * to the preprocessor and to the parser, so neither looks names up in a map.
 */
public final class Identifier {
    /** What the parser knows of a name in the current scope. */
    public interface Binding {}

    /** What the preprocessor knows of a name. */
    public interface Definition {}

    final byte[] bytes;
    final int start;
    final int length;
    final int hash;
    private final int id;
    TokenKind kind = TokenKind.IDENTIFIER;
    boolean poisoned;
    private @Nullable String name;
    private @Nullable Definition definition;
    private @Nullable Binding binding;
    private @Nullable Binding tagBinding;

    Identifier(byte[] bytes, int start, int length, int hash, int id) {
        this.bytes = bytes;
        this.start = start;
        this.length = length;
        this.hash = hash;
        this.id = id;
    }

    /** A dense number, in order of first appearance. */
    public int id() {
        return id;
    }

    /** {@link TokenKind#IDENTIFIER}, or the keyword that this name is. */
    public TokenKind kind() {
        return kind;
    }

    public String name() {
        if (name == null) {
            name = new String(bytes, start, length, StandardCharsets.UTF_8);
        }
        return name;
    }

    public @Nullable Definition definition() {
        return definition;
    }

    public void setDefinition(@Nullable Definition definition) {
        this.definition = definition;
    }

    /** Makes it an error to write this name from now on. */
    public void poison() {
        poisoned = true;
    }

    /** The meaning among ordinary identifiers. */
    public @Nullable Binding binding() {
        return binding;
    }

    public void setBinding(@Nullable Binding binding) {
        this.binding = binding;
    }

    /** The meaning among struct, union and enum tags. */
    public @Nullable Binding tagBinding() {
        return tagBinding;
    }

    public void setTagBinding(@Nullable Binding tagBinding) {
        this.tagBinding = tagBinding;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    /** Depends on the spelling alone, so maps keyed by identifiers iterate the same way in every run. */
    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return name();
    }
}
