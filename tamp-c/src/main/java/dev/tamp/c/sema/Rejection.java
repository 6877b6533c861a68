package dev.tamp.c.sema;

/** Abandons the statement or declaration in which an error has just been reported. */
public final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Rejection(String message) {
        super(message, null, false, false);
    }
}
