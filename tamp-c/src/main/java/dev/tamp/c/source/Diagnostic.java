package dev.tamp.c.source;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One message, complete in itself.
 *
 * @param option the option that controls it, such as {@code -Wundef}
 * @param includeTrace the {@code #include} lines that led here, innermost first; empty if as for the last message
 */
public record Diagnostic(
        Severity severity,
        Position position,
        String message,
        @Nullable String option,
        @Nullable Excerpt excerpt,
        List<Position> includeTrace) {

    /** How bad it is. */
    public enum Severity {
        NOTE("36"),
        WARNING("35"),
        ERROR("31"),
        FATAL_ERROR("31");

        private final String colourCode;

        Severity(String colourCode) {
            this.colourCode = colourCode;
        }
    }

    /** The source line, split where the caret points. */
    public record Excerpt(String before, String after) {}

    /** The message as GCC would lay it out, ending in a line feed. */
    public String render(boolean colour) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < includeTrace.size(); i++) {
            Position from = includeTrace.get(i);
            out.append(i == 0 ? "In file included from " : "                 from ")
                    .append(paint(from.file() + ":" + from.line(), "01", colour))
                    .append(i == includeTrace.size() - 1 ? ":\n" : ",\n");
        }
        String accent = "01;" + severity.colourCode;
        String label = severity.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        out.append(paint(position + ":", "01", colour)).append(' ');
        out.append(paint(label + ":", accent, colour)).append(' ').append(message);
        if (option != null) {
            out.append(" [").append(paint(option, accent, colour)).append(']');
        }
        out.append('\n');
        if (excerpt != null) {
            String number = Integer.toString(position.line());
            String margin = " ".repeat(Math.max(5, number.length()));
            out.append(margin, number.length(), margin.length()).append(number).append(" | ");
            out.append(excerpt.before).append(excerpt.after).append('\n');
            out.append(margin).append(" | ").append(excerpt.before.replaceAll("[^\t]", " "));
            out.append(paint("^", accent, colour)).append('\n');
        }
        return out.toString();
    }

    private static String paint(String text, String code, boolean colour) {
        return colour ? "\033[" + code + "m" + text + "\033[m" : text;
    }
}
