package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.IdentifierTable;
import dev.tamp.c.lex.Token;
import dev.tamp.c.source.Diagnostics;

/** Turns one source file into the tokens that the parser reads. */
public final class Preprocessor {
    private final IdentifierTable identifiers;

    /** Prepares to read {@code content}, the main file, which messages and {@code __FILE__} call {@code name}. */
    public Preprocessor(String name, byte[] content, COptions options, FeatureQueries features, Diagnostics diagnostics) {
        identifiers = new IdentifierTable(options.standard());
    }

    public IdentifierTable identifiers() {
        return identifiers;
    }

    /** The next token; at the end, END_OF_FILE for ever. */
    public Token next() {
        throw new UnsupportedOperationException("the preprocessor is not written yet");
    }
}
