package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.IdentifierTable;
import dev.tamp.c.lex.Lexer;
import dev.tamp.c.source.Diagnostics;
import dev.tamp.c.source.SourceMap;

/** What every part of the preprocessor shares for one translation unit. */
record Unit(
        COptions options,
        FeatureQueries features,
        Diagnostics diagnostics,
        IdentifierTable identifiers,
        Lexer.Factory lexers) {

    SourceMap sources() {
        return diagnostics.sources();
    }

    boolean has(COptions.Flag flag) {
        return options.has(flag);
    }
}
