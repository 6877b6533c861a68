package dev.tamp.c.source;

/** Abandons a translation unit. The reason has already been reported through {@link Diagnostics}. */
public final class FatalErrorException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    FatalErrorException(String message) {
        super(message, null, false, false);
    }
}
