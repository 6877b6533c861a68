package dev.tamp.opt.analysis;

/** What is known of a condition. */
public enum Truth {
    FALSE,
    TRUE,
    UNKNOWN;

    public static Truth of(boolean value) {
        return value ? TRUE : FALSE;
    }
}
