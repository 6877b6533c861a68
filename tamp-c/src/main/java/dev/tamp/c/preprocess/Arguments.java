package dev.tamp.c.preprocess;

/** The arguments of one use of a macro, each as two ranges of a shared buffer: as written, and as expanded. */
final class Arguments {
    private static final int FIELDS = 4;

    final TokenBuffer tokens;
    private final int[] bounds;
    /** Whether the variable arguments are missing along with the comma before them, not merely empty. */
    boolean variadicOmitted;

    Arguments(TokenBuffer tokens, int count) {
        this.tokens = tokens;
        bounds = new int[count * FIELDS];
    }

    void setWritten(int index, int start, int end) {
        bounds[index * FIELDS] = start;
        bounds[index * FIELDS + 1] = end;
        setExpanded(index, -1, -1);
    }

    void setExpanded(int index, int start, int end) {
        bounds[index * FIELDS + 2] = start;
        bounds[index * FIELDS + 3] = end;
    }

    boolean isExpanded(int index) {
        return start(index, true) >= 0;
    }

    int start(int index, boolean expanded) {
        return bounds[index * FIELDS + (expanded ? 2 : 0)];
    }

    int end(int index, boolean expanded) {
        return bounds[index * FIELDS + (expanded ? 3 : 1)];
    }
}
