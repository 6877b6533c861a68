package dev.tamp.opt.manager;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The time that each pass took, with the analyses that it caused, summed over threads. */
public final class PassTimes {
    /** The totals of one pass. */
    public record Entry(String pass, Duration time, int runs, int changes) {}

    private final Map<String, Entry> entries = new HashMap<>();

    /** Starts with nothing counted. */
    public PassTimes() {}

    synchronized void add(String pass, long nanoseconds, boolean changed) {
        entries.merge(
                pass,
                new Entry(pass, Duration.ofNanos(nanoseconds), 1, changed ? 1 : 0),
                (sum, run) -> new Entry(pass, sum.time.plus(run.time), sum.runs + 1, sum.changes + run.changes));
    }

    /** The passes that ran, slowest first. */
    public synchronized List<Entry> entries() {
        return entries.values().stream()
                .sorted(Comparator.comparing(Entry::time).reversed().thenComparing(Entry::pass))
                .toList();
    }
}
