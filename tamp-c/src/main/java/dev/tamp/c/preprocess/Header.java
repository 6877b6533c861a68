package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Identifier;
import dev.tamp.c.source.SourceFile;
import org.jspecify.annotations.Nullable;

/** A file that has been read, with what is known about including it again. All paths to a file share one. */
final class Header {
    final SourceFile file;
    /** While this macro is defined, the whole file is skipped by its own outermost conditional. */
    @Nullable
    Identifier guard;
    /** Whether the file said {@code #pragma once}. */
    boolean once;

    boolean entered;

    Header(SourceFile file) {
        this.file = file;
    }

    boolean wouldBeEmpty() {
        return once || (guard != null && guard.definition() != null);
    }
}
