package dev.tamp.c.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One reading of a file. It owns the locations from {@link #base()} to {@code base() + file().length()}. */
public final class Inclusion {
    /**
     * How a stretch of the file presents itself; {@code #line} and its kin start a new stretch.
     *
     * @param lineShift what to add to a physical line number
     * @param includedFrom the location of the {@code #include}, or {@link SourceMap#NONE}
     */
    public record Presentation(String name, int lineShift, boolean system, int includedFrom) {}

    private final SourceFile file;
    private final int base;
    private final List<Presentation> presentations = new ArrayList<>(1);
    private int[] starts = {0};

    Inclusion(SourceFile file, int base, Presentation presentation) {
        this.file = file;
        this.base = base;
        presentations.add(presentation);
    }

    public SourceFile file() {
        return file;
    }

    public int base() {
        return base;
    }

    /** The presentation at the point that reading has reached. */
    public Presentation current() {
        return presentations.getLast();
    }

    /** Starts a new stretch at {@code location}, which is the start of a line that will be numbered {@code line}. */
    public void renumber(int location, int line, String name, boolean system, int includedFrom) {
        if (presentations.size() == starts.length) {
            starts = Arrays.copyOf(starts, starts.length * 2);
        }
        starts[presentations.size()] = location - base;
        presentations.add(new Presentation(name, line - file.lineOf(location - base), system, includedFrom));
    }

    Presentation presentationAt(int location) {
        return presentations.get(SortedInts.floorIndex(starts, presentations.size(), location - base));
    }
}
