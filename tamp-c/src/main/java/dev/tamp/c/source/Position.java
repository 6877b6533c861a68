package dev.tamp.c.source;

/** A place as the user knows it, after {@code #line}. Lines and columns count from 1, and columns count bytes. */
public record Position(String file, int line, int column) {
    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line + ":" + column;
    }
}
