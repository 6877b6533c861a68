package dev.tamp.c.source;

import dev.tamp.c.source.Diagnostic.Severity;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reports the errors and warnings of one translation unit. */
public final class Diagnostics {
    private static final int MAX_MACRO_TRACE = 8;
    /** How many bytes of a line are shown on each side of the caret. */
    private static final int EXCERPT_RADIUS = 160;

    private final SourceMap sources = new SourceMap();
    private final Consumer<Diagnostic> sink;
    private final int errorLimit;
    private final WarningOptions commandLineOptions;
    /** The options in force from each location on: the parser may warn long after the preprocessor has moved on. */
    private final NavigableMap<Integer, WarningOptions> optionsFrom = new TreeMap<>();

    private final Deque<WarningOptions> pushedOptions = new ArrayDeque<>();
    private WarningOptions currentOptions;
    private int errorCount;
    private boolean lastWasDropped;
    private int lastIncludedFrom = SourceMap.NONE;

    /** After {@code errorLimit} errors (0 for no limit), reporting throws {@link FatalErrorException}. */
    public Diagnostics(WarningOptions options, int errorLimit, Consumer<Diagnostic> sink) {
        this.commandLineOptions = options;
        this.currentOptions = options;
        this.errorLimit = options.stopsAtFirstError() ? 1 : errorLimit;
        this.sink = sink;
    }

    public SourceMap sources() {
        return sources;
    }

    public int errorCount() {
        return errorCount;
    }

    public boolean hasErrors() {
        return errorCount > 0;
    }

    public void error(int location, String message) {
        report(Severity.ERROR, location, message, null);
    }

    /** Reports an error that nothing can follow. The caller throws the result. */
    public FatalErrorException fatal(int location, String message) {
        report(Severity.FATAL_ERROR, location, message, null);
        return new FatalErrorException(message);
    }

    /** Reports a warning, unless it is turned off or lies in a system header. */
    public void warning(Warning warning, int location, String message) {
        if (!isEnabled(warning, location)) {
            lastWasDropped = true;
            return;
        }
        boolean isError = optionsAt(location).isError(warning);
        String option = warning == Warning.GENERAL
                ? (isError ? "-Werror" : null)
                : (isError ? "-Werror=" : "-W") + warning.optionName();
        report(isError ? Severity.ERROR : Severity.WARNING, location, message, option);
    }

    /** Adds to the last error or warning, and is dropped if that was. */
    public void note(int location, String message) {
        if (!lastWasDropped) {
            report(Severity.NOTE, location, message, null);
        }
    }

    /** Reports a note that stands alone. */
    public void remark(int location, String message) {
        report(Severity.NOTE, location, message, null);
    }

    /** Whether {@link #warning} would report; ask first where finding the fault or wording it is costly. */
    public boolean isEnabled(Warning warning, int location) {
        WarningOptions options = optionsAt(location);
        if (!options.isEnabled(warning)) {
            return false;
        }
        if (warning == Warning.CPP || location == SourceMap.NONE || options.coversSystemHeaders()) {
            return true;
        }
        // Code that a system header's macro wrote is not the user's to tidy, but a wrong type there is the user's.
        return !sources.presentation(location).system()
                && (warning.level() == Warning.Level.DEFAULT || !sources.isInSystemHeader(location));
    }

    /** {@code #pragma GCC diagnostic push}. */
    public void pushOptions() {
        pushedOptions.push(currentOptions);
    }

    /** {@code #pragma GCC diagnostic pop}. */
    public void popOptions(int location) {
        currentOptions = pushedOptions.isEmpty() ? commandLineOptions : pushedOptions.pop();
        continueAt(location);
    }

    /** Applies a {@code -W} option to the source from {@code location} on. */
    public void applyOption(String option, int location) {
        currentOptions = currentOptions.with(option);
        continueAt(location);
    }

    /** Carries the options in force over to {@code location}, where reading enters or returns to a file. */
    @SuppressWarnings("ReferenceEquality") // Only a pragma makes another instance.
    public void continueAt(int location) {
        if (currentOptions != commandLineOptions || !optionsFrom.isEmpty()) {
            optionsFrom.put(sources.fileLocation(location), currentOptions);
        }
    }

    private WarningOptions optionsAt(int location) {
        if (optionsFrom.isEmpty() || location == SourceMap.NONE) {
            return commandLineOptions;
        }
        int inFile = sources.fileLocation(location);
        Map.Entry<Integer, WarningOptions> entry = optionsFrom.floorEntry(inFile);
        return entry != null && entry.getKey() >= sources.inclusionOf(inFile).base()
                ? entry.getValue()
                : commandLineOptions;
    }

    private void report(Severity severity, int location, String message, @Nullable String option) {
        lastWasDropped = false;
        emit(severity, location, message, option);
        int inner = location;
        for (int depth = 0; SourceMap.isInMacro(inner); depth++) {
            int use = sources.useLocation(inner);
            if (depth < MAX_MACRO_TRACE || !SourceMap.isInMacro(use)) {
                emit(Severity.NOTE, use, "in expansion of macro '" + sources.macroName(inner) + "'", null);
            }
            inner = use;
        }
        if (severity == Severity.ERROR || severity == Severity.FATAL_ERROR) {
            errorCount++;
            if (severity == Severity.ERROR && errorCount == errorLimit) {
                throw fatal(SourceMap.NONE, "too many errors; -fmax-errors=0 shows them all");
            }
        }
    }

    private void emit(Severity severity, int location, String message, @Nullable String option) {
        int spelled = sources.spellingLocation(location);
        boolean located = spelled != SourceMap.NONE;
        sink.accept(new Diagnostic(
                severity,
                sources.position(spelled),
                message,
                option,
                located ? excerpt(spelled) : null,
                located ? includeTrace(spelled) : List.of()));
    }

    private List<Position> includeTrace(int location) {
        List<Position> trace = new ArrayList<>();
        int includedFrom = sources.presentation(location).includedFrom();
        if (includedFrom != lastIncludedFrom) {
            lastIncludedFrom = includedFrom;
            for (int at = includedFrom;
                    at != SourceMap.NONE;
                    at = sources.presentation(at).includedFrom()) {
                trace.add(sources.position(at));
            }
        }
        return trace;
    }

    private Diagnostic.Excerpt excerpt(int location) {
        Inclusion inclusion = sources.inclusionOf(location);
        SourceFile file = inclusion.file();
        int offset = location - inclusion.base();
        int line = file.lineOf(offset);
        return new Diagnostic.Excerpt(
                printable(file, Math.max(file.lineStart(line), offset - EXCERPT_RADIUS), offset),
                printable(file, offset, Math.clamp(file.lineEnd(line), offset, offset + EXCERPT_RADIUS)));
    }

    /** Control characters in a source file must not reach the terminal. */
    private static String printable(SourceFile file, int start, int end) {
        return new String(file.text(), start, end - start, StandardCharsets.UTF_8).replaceAll("[\\p{Cc}&&[^\t]]", "?");
    }
}
