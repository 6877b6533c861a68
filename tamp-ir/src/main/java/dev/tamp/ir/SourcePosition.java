package dev.tamp.ir;

/** A place in the source program. Lines and columns count from 1; column 0 is unknown. */
public record SourcePosition(String file, int line, int column) {
    @Override
    public String toString() {
        return file + ":" + line + (column == 0 ? "" : ":" + column);
    }
}
