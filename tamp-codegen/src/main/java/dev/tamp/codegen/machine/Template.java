package dev.tamp.codegen.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * The assembly text of a {@link Form}, with holes in braces.
 *
 * <p>{@code {u1}} is register operand 1, and its letter gives its {@link Role}. A star, as in {@code {u1*}}, says that
 * memory may take its place. After a colon come a size in bytes, where that is not the instruction's, and a letter for
 * a view that the target defines: {@code {d0:4}}, {@code {u1:v}}.
 *
 * <p>Any other hole is a letter: {@code a} the address, {@code i} the immediate, {@code y} the address's symbol, {@code
 * t} the block branched to; the target defines the rest. A doubled opening brace stands for itself, and a semicolon
 * separates instructions.
 */
public record Template(List<Part> parts, int statementCount) {
    /** A stretch of text or a hole. */
    public sealed interface Part {}

    /** Literal text, one byte in each char. */
    public record Text(String text) implements Part {}

    /**
     * A register operand.
     *
     * @param size in bytes, or {@link #INSTRUCTION_SIZE}
     * @param view a letter that the target defines, or {@link #PLAIN}
     */
    public record Operand(int index, Role role, int size, char view, boolean mayBeMemory) implements Part {
        public static final int INSTRUCTION_SIZE = 0;
        public static final char PLAIN = ' ';
    }

    /** A hole that is not a register. */
    public record Hole(char letter) implements Part {}

    public Template {
        parts = List.copyOf(parts);
    }

    public Template(List<Part> parts) {
        this(parts, countStatements(parts));
    }

    /** The lines of the text, a semicolon in inline assembly starting one too. */
    private static int countStatements(List<Part> parts) {
        int count = 1;
        for (Part part : parts) {
            if (part instanceof Text(String text)) {
                for (int i = 0; i < text.length(); i++) {
                    count += text.charAt(i) == '\n' || text.charAt(i) == ';' ? 1 : 0;
                }
            }
        }
        return count;
    }

    // Parsed by hand: instruction tables are built at every cold start.
    public static Template parse(String source) {
        List<Part> parts = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < source.length(); at++) {
            char c = source.charAt(at);
            if (source.startsWith("; ", at)) {
                text.append("\n\t");
                at++;
            } else if (source.startsWith("{{", at)) {
                text.append(c);
                at++;
            } else if (c == '{') {
                flush(text, parts);
                int end = source.indexOf('}', at);
                parts.add(hole(source.substring(at + 1, end)));
                at = end;
            } else {
                text.append(c);
            }
        }
        flush(text, parts);
        return new Template(parts);
    }

    private static void flush(StringBuilder text, List<Part> parts) {
        if (!text.isEmpty()) {
            parts.add(new Text(text.toString()));
            text.setLength(0);
        }
    }

    private static Part hole(String body) {
        Role role = Role.of(body.charAt(0));
        if (role == null || body.length() == 1) {
            return new Hole(body.charAt(0));
        }
        int size = Operand.INSTRUCTION_SIZE;
        char view = Operand.PLAIN;
        for (int i = 2; i < body.length(); i++) {
            char c = body.charAt(i);
            if (Character.isDigit(c)) {
                size = size * 10 + Character.digit(c, 10);
            } else if (Character.isLetter(c)) {
                view = c;
            }
        }
        return new Operand(Character.digit(body.charAt(1), 10), role, size, view, body.indexOf('*') >= 0);
    }

    /** The same text with the address in place of operand {@code index}, and later operands numbered one lower. */
    Template withMemory(int index) {
        List<Part> changed = new ArrayList<>();
        for (Part part : parts) {
            if (part instanceof Operand(int old, Role role, int size, char view, boolean _)) {
                changed.add(
                        old == index
                                ? new Hole('a')
                                : new Operand(old > index ? old - 1 : old, role, size, view, false));
            } else {
                changed.add(part);
            }
        }
        return new Template(changed);
    }
}
