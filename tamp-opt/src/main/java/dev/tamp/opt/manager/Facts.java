package dev.tamp.opt.manager;

import java.util.List;

/** The analyses that one pass or analysis has declared. */
public class Facts {
    private final AnalysisCache cache;
    private final String reader;
    private final List<Analysis<?, ?>> declared;

    Facts(AnalysisCache cache, String reader, List<Analysis<?, ?>> declared) {
        this.cache = cache;
        this.reader = reader;
        this.declared = declared;
    }

    /**
     * The result of an analysis, computed now unless it is current. Read it before changing what it describes.
     *
     * @throws IllegalStateException if the reader did not declare it
     */
    public final <R> R get(Analysis<?, R> analysis) {
        if (!declared.contains(analysis)) {
            throw new IllegalStateException(reader + " reads the analysis " + analysis + " without declaring it");
        }
        return cache.get(analysis);
    }

    /** Makes the next {@link #get} compute afresh, for a pass that works in rounds. */
    public final void invalidate() {
        cache.keepOnly(List.of());
    }
}
