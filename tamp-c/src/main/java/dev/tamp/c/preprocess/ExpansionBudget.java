package dev.tamp.c.preprocess;

import dev.tamp.c.source.Diagnostics;

/** Bounds the work that one use of a macro in the source may cause, since a few lines can ask for exponentially much. */
final class ExpansionBudget {
    /** Tokens made or copied, plus bytes pasted or stringized. */
    private static final int LIMIT = 1 << 24;

    private final Diagnostics diagnostics;
    private long spent;

    ExpansionBudget(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    void reset() {
        spent = 0;
    }

    void spend(int amount, int location) {
        spent += amount;
        if (spent > LIMIT) {
            throw diagnostics.fatal(
                    diagnostics.sources().fileLocation(location),
                    "macro expansion makes more than " + LIMIT + " tokens");
        }
    }
}
