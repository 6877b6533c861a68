package dev.tamp.opt.manager;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The current analyses of one unit. */
final class AnalysisCache {
    private final Object unit;
    private final @Nullable AnalysisCache enclosing;
    private final Map<Analysis<?, ?>, Object> results = new HashMap<>();

    /** The enclosing cache is the module's, which threads share and therefore only read. */
    AnalysisCache(Object unit, @Nullable AnalysisCache enclosing) {
        this.unit = unit;
        this.enclosing = enclosing;
    }

    @SuppressWarnings("unchecked") // Each result is stored under the analysis that computed it.
    <R> R get(Analysis<?, R> analysis) {
        boolean isOwn = analysis.unitType().isInstance(unit);
        Object result = (isOwn || enclosing == null ? this : enclosing).results.get(analysis);
        if (result != null) {
            return (R) result;
        }
        if (!isOwn) {
            throw new IllegalStateException("the analysis " + analysis + " is not available here");
        }
        R computed = analysis.compute(unit, new Facts(this, analysis.name(), analysis.required()));
        results.put(analysis, computed);
        return computed;
    }

    void keepOnly(List<Analysis<?, ?>> preserved) {
        results.keySet().retainAll(preserved);
    }
}
