package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Token;

/** Hears of the things that leave no token but show in {@code -E} output. */
interface Listener {
    Listener NONE = new Listener() {};

    /** Why reading goes on at another place. */
    enum Move {
        ENTER,
        RETURN,
        RENUMBER
    }

    default void moved(Move move, int location) {}

    /** An {@code #include} at {@code location} is about to enter a file. */
    default void including(int location) {}

    default void defined(Macro macro) {}

    default void undefined(Token name) {}
}
