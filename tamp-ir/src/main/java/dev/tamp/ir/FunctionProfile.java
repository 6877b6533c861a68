package dev.tamp.ir;

/**
 * What training runs showed of a function. Its edges' probabilities are then measured too.
 *
 * @param calls how often it was entered
 * @param hotRuns how often a block of its module must run to matter for speed
 */
public record FunctionProfile(long calls, long hotRuns) {
    /** A smaller number of runs is what remains of none after rounding. */
    public static final double NEVER = 0.5;

    /** Whether code that runs {@code frequency} times a call is worth growing for speed. */
    public boolean isHot(double frequency) {
        return (double) calls * frequency >= (double) hotRuns;
    }

    /** Whether code that runs {@code frequency} times a call never ran. */
    public boolean isCold(double frequency) {
        return (double) calls * frequency < NEVER;
    }
}
