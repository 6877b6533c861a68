package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.Lexer;
import dev.tamp.c.preprocess.HeaderSearch.Found;
import dev.tamp.c.source.Inclusion;
import dev.tamp.c.source.SourceFile;
import dev.tamp.c.source.SourceMap;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files being read: the main file, and above it the chain of files that it has included. */
final class FileStack {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_INCLUSIONS = 1_000_000;

    /** One open file. */
    static final class Frame {
        final Found found;
        final Inclusion inclusion;
        final Lexer lexer;
        /** The conditionals open in this file, innermost last. */
        final List<Conditionals.Open> conditionals = new ArrayList<>();
        /** The location of the file's first token; unknown, and of no use, in the main file. */
        int firstToken = SourceMap.NONE;

        private Frame(Found found, Inclusion inclusion, Lexer lexer) {
            this.found = found;
            this.inclusion = inclusion;
            this.lexer = lexer;
        }
    }

    private final Unit unit;
    private final HeaderSearch search;
    private final String mainName;
    private final Deque<Frame> includers = new ArrayDeque<>();
    /** What is still to be read before the main file's first line. */
    private final Deque<Runnable> preamble = new ArrayDeque<>();

    private final Map<String, IncludedFile> included = new LinkedHashMap<>();
    private Frame top;
    private Listener listener = Listener.NONE;
    private int inclusionCount;

    FileStack(Unit unit, String mainName, byte[] content) {
        this.unit = unit;
        this.mainName = mainName;
        search = new HeaderSearch(unit);
        Header main = new Header(new SourceFile(content, unit.has(COptions.Flag.TRIGRAPHS)));
        search.identify(mainName, main);
        top = open(new Found(main, mainName, HeaderSearch.UNLISTED, false, false), false, SourceMap.NONE);
        if (!unit.has(COptions.Flag.PREPROCESSED)) {
            planPreamble();
        }
    }

    private void planPreamble() {
        COptions options = unit.options();
        preamble.add(() -> enterText("<built-in>", PredefinedMacros.text(options), true));
        if (!options.macros().isEmpty()) {
            preamble.add(() -> enterText("<command-line>", PredefinedMacros.commandLineText(options), false));
        }
        if (!options.has(COptions.Flag.FREESTANDING) && options.has(COptions.Flag.BUILTIN_HEADERS)) {
            preamble.add(() -> {
                // The C library's share of the predefined macros.
                Found found = search.find(new HeaderName("stdc-predef.h", true, SourceMap.NONE), "");
                if (found != null) {
                    enter(found, SourceMap.NONE);
                }
            });
        }
        for (String path : options.forcedIncludes()) {
            HeaderName name = new HeaderName(path, false, SourceMap.NONE);
            preamble.add(() -> enter(require(search.find(name, ""), name), SourceMap.NONE));
        }
    }

    /** Tells {@code newListener} of all that follows, and opens the first file to be read. */
    void start(Listener newListener) {
        listener = newListener;
        listener.moved(Listener.Move.RENUMBER, top.inclusion.base());
        continuePreamble();
    }

    private void continuePreamble() {
        while (includers.isEmpty() && !preamble.isEmpty()) {
            preamble.remove().run();
        }
    }

    Listener listener() {
        return listener;
    }

    Frame top() {
        return top;
    }

    Lexer lexer() {
        return top.lexer;
    }

    int depth() {
        return includers.size() + 1;
    }

    String mainName() {
        return mainName;
    }

    List<IncludedFile> includedFiles() {
        return List.copyOf(included.values());
    }

    /** Searches as {@code #include} or, if {@code next}, as {@code #include_next} would from the current file. */
    @Nullable
    Found find(HeaderName name, boolean next) {
        if (next && !includers.isEmpty()) {
            return search.findFrom(top.found.directory() + 1, name);
        }
        String current = top.found.builtin() ? "" : top.found.name();
        return search.find(name, current.substring(0, current.lastIndexOf('/') + 1));
    }

    /** Goes on in the named file; with {@code once}, as {@code #import} does. */
    void include(HeaderName name, boolean next, boolean once) {
        Found found = require(find(name, next), name);
        found.header().once |= once && found.header().entered;
        enter(found, unit.sources().fileLocation(name.location()));
        found.header().once |= once;
    }

    private Found require(@Nullable Found found, HeaderName name) {
        if (found == null) {
            throw unit.diagnostics().fatal(name.location(), name.path() + ": No such file or directory");
        }
        return found;
    }

    private void enterText(String name, String text, boolean system) {
        Header header = new Header(new SourceFile(text.getBytes(StandardCharsets.UTF_8), false));
        enter(new Found(header, name, HeaderSearch.UNLISTED, system, true), SourceMap.NONE);
    }

    private void enter(Found found, int from) {
        boolean system = found.system() || top.inclusion.current().system();
        if (!found.builtin() && !included.containsKey(found.name())) {
            included.put(found.name(), new IncludedFile(found.name(), system));
        }
        if (found.header().wouldBeEmpty()) {
            return;
        }
        if (depth() > MAX_DEPTH) {
            throw unit.diagnostics().fatal(from, "#include nests more than " + MAX_DEPTH + " deep");
        }
        if (++inclusionCount > MAX_INCLUSIONS || !unit.sources().hasRoomFor(found.header().file)) {
            throw unit.diagnostics().fatal(from, "more than " + MAX_INCLUSIONS + " files or 2 GiB are included");
        }
        listener.including(from);
        includers.push(top);
        top = open(found, system, from);
        moved(Listener.Move.ENTER);
        top.lexer.peek();
        top.firstToken = top.lexer.location();
    }

    private Frame open(Found found, boolean system, int from) {
        found.header().entered = true;
        Inclusion inclusion = unit.sources().include(found.header().file, found.name(), system, from);
        return new Frame(found, inclusion, unit.lexers().open(inclusion));
    }

    /** Returns to the file that included the current one; false if the current one is the main file. */
    boolean leave() {
        if (includers.isEmpty()) {
            return false;
        }
        top = includers.pop();
        moved(Listener.Move.RETURN);
        continuePreamble();
        return true;
    }

    /** Gives the line that is next to be read another number, and its file another name or standing. */
    void renumber(Listener.Move move, int line, String name, boolean system, int includedFrom) {
        top.inclusion.renumber(top.lexer.location(), line, name, system, includedFrom);
        moved(move);
    }

    private void moved(Listener.Move move) {
        unit.diagnostics().continueAt(top.lexer.location());
        listener.moved(move, top.lexer.location());
    }
}
