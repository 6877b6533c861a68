package dev.tamp.c.preprocess;

/**
 * How {@link Preprocessor#writeText} writes.
 *
 * @param lineMarkers false for {@code -P}
 */
public record TextOptions(boolean lineMarkers, MacroDump macroDump) {
    /** Which macro definitions are written. */
    public enum MacroDump {
        NONE,
        /** {@code -dM}: those in force at the end, in place of the text. */
        ONLY,
        /** {@code -dD}: each one, where it stands in the text. */
        ALSO
    }
}
