package dev.tamp.c.source;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The text of a file after the first two phases of translation: no byte-order mark, line splice, carriage return or
 * (where they are on) trigraph is left, so the lexer need not look for them. Lines are still numbered as on disk.
 */
public final class SourceFile {
    /** The text is followed by a line feed and this many zero bytes, so the lexer can look ahead unchecked. */
    public static final int PADDING = 8;

    private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";
    private static final String TRIGRAPHS = "=/'()!<>-";
    private static final String TRIGRAPH_MEANINGS = "#\\^[]|{}~";

    private final byte[] text;
    private final int length;
    /** The offsets at which a splice was removed, in order. */
    private final int[] splices;

    private volatile int @Nullable [] lineStarts;

    public SourceFile(byte[] content, boolean trigraphs) {
        // One byte a character: this only borrows String's vectorized searches.
        String raw = new String(content, StandardCharsets.ISO_8859_1);
        String source = raw.indexOf('\r') < 0 ? raw : raw.replace("\r\n", "\n").replace('\r', '\n');
        if (trigraphs && source.contains("??")) {
            for (int i = 0; i < TRIGRAPHS.length(); i++) {
                source = source.replace("??" + TRIGRAPHS.charAt(i), TRIGRAPH_MEANINGS.substring(i, i + 1));
            }
        }
        byte[] bytes = source.length() == content.length && source.equals(raw)
                ? content
                : source.getBytes(StandardCharsets.ISO_8859_1);
        text = new byte[bytes.length + 1 + PADDING];
        int[] removed = new int[0];
        int count = 0;
        int from = source.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
        int to = 0;
        for (int slash = source.indexOf('\\'); slash >= 0; slash = source.indexOf('\\', slash + 1)) {
            int end = slash + 1;
            while (end < bytes.length && (bytes[end] == ' ' || bytes[end] == '\t')) {
                end++;
            }
            if (end < bytes.length && bytes[end] == '\n') {
                System.arraycopy(bytes, from, text, to, slash - from);
                to += slash - from;
                from = end + 1;
                removed = count < removed.length ? removed : Arrays.copyOf(removed, count * 2 + 16);
                removed[count++] = to;
            }
        }
        System.arraycopy(bytes, from, text, to, bytes.length - from);
        to += bytes.length - from;
        if (to == 0 || text[to - 1] != '\n') {
            text[to++] = '\n';
        }
        length = to;
        splices = Arrays.copyOf(removed, count);
    }

    /** The shared text, whose last byte before {@link #length()} is a line feed; never write to it. */
    public byte[] text() {
        return text;
    }

    public int length() {
        return length;
    }

    /** The physical line, counted from 1, that holds {@code offset}. */
    int lineOf(int offset) {
        int[] starts = lineStarts();
        return SortedInts.floorIndex(starts, starts.length, offset) + 1;
    }

    int lineStart(int line) {
        return lineStarts()[line - 1];
    }

    /** Where a line ends, without its line feed. */
    int lineEnd(int line) {
        int[] starts = lineStarts();
        int end = line < starts.length ? starts[line] : length;
        return end > starts[line - 1] && text[end - 1] == '\n' ? end - 1 : end;
    }

    /** Most files never need their lines numbered, so this waits for the first question. */
    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            String source = new String(text, 0, length, StandardCharsets.ISO_8859_1);
            starts = new int[length / 32 + splices.length + 2];
            int count = 1;
            int splice = 0;
            for (int end = source.indexOf('\n'); end >= 0; end = source.indexOf('\n', end + 1)) {
                if (count + splices.length - splice >= starts.length) {
                    starts = Arrays.copyOf(starts, starts.length * 2);
                }
                while (splice < splices.length && splices[splice] <= end) {
                    starts[count++] = splices[splice++];
                }
                starts[count++] = end + 1;
            }
            starts = Arrays.copyOf(starts, count);
            lineStarts = starts;
        }
        return starts;
    }
}
