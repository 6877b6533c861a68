package dev.tamp.codegen.dwarf;

import dev.tamp.codegen.emit.Assembly;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the entries of {@code .debug_info}, and collects the abbreviations, strings and ranges that they need. */
final class Entries {
    static final String START = ".Ldwarf_info";
    static final String ABBREVIATIONS = ".Ldwarf_abbreviations";

    /** The code between two labels. */
    record Range(String start, String end) {}

    private enum Form {
        ADDRESS(0x01),
        SIGNED(0x0d),
        STRING_OFFSET(0x0e),
        UNSIGNED(0x0f),
        REFERENCE(0x13),
        SECTION_OFFSET(0x17),
        EXPRESSION(0x18),
        PRESENT(0x19);

        final int code;

        Form(int code) {
            this.code = code;
        }
    }

    private final Assembly out;
    private final int pointerSize;
    private final Map<String, Integer> abbreviations = new LinkedHashMap<>();
    private final Map<String, Integer> strings = new LinkedHashMap<>();
    private final List<List<Range>> rangeLists = new ArrayList<>();
    private int labels;

    Entries(Assembly out, int pointerSize) {
        this.out = out;
        this.pointerSize = pointerSize;
    }

    /** A label by which to refer to an entry, before or after it is written. */
    String newLabel() {
        return ".Ldwarf_entry" + labels++;
    }

    /** Gives the label to the next entry that is written. */
    void place(String label) {
        out.text(label).text(":\n");
    }

    Entry entry(Tag tag) {
        return new Entry(tag);
    }

    /** Ends the children of the innermost {@linkplain Entry#open open} entry. */
    void close() {
        out.text("\t.byte 0\n");
    }

    /** An entry in the making. */
    final class Entry {
        private final Tag tag;
        private final StringBuilder shape = new StringBuilder();
        private final StringBuilder values = new StringBuilder();

        private Entry(Tag tag) {
            this.tag = tag;
        }

        private StringBuilder add(Attribute attribute, Form form) {
            shape.append(',').append(attribute.code).append(',').append(form.code);
            return values;
        }

        private Entry add(Attribute attribute, Form form, String directive, String value) {
            add(attribute, form).append("\t.").append(directive).append(' ');
            values.append(value).append('\n');
            return this;
        }

        /** An empty string is left out. */
        Entry string(Attribute attribute, String text) {
            return text.isEmpty()
                    ? this
                    : add(attribute, Form.STRING_OFFSET, "4byte", ".Ldwarf_string" + numberIn(strings, text));
        }

        Entry name(String name) {
            return string(Attribute.NAME, name);
        }

        Entry unsigned(Attribute attribute, long number) {
            return add(attribute, Form.UNSIGNED, "uleb128", Long.toUnsignedString(number));
        }

        Entry signed(Attribute attribute, long number) {
            return add(attribute, Form.SIGNED, "sleb128", Long.toString(number));
        }

        Entry flag(Attribute attribute, boolean isSet) {
            if (isSet) {
                add(attribute, Form.PRESENT);
            }
            return this;
        }

        Entry reference(Attribute attribute, String label) {
            return add(attribute, Form.REFERENCE, "4byte", label + "-" + START);
        }

        Entry sectionOffset(Attribute attribute, String label) {
            return add(attribute, Form.SECTION_OFFSET, "4byte", label);
        }

        Entry address(Attribute attribute, String label) {
            return add(attribute, Form.ADDRESS, pointerSize + "byte", label);
        }

        Entry expression(Attribute attribute, Expression expression) {
            add(attribute, Form.EXPRESSION, "uleb128", Integer.toString(expression.size()));
            values.append(expression.text());
            return this;
        }

        Entry covers(List<Range> ranges) {
            return ranges.size() == 1
                    ? address(Attribute.LOW_ADDRESS, ranges.getFirst().start())
                            .address(Attribute.HIGH_ADDRESS, ranges.getFirst().end())
                    : rangeList(ranges);
        }

        Entry rangeList(List<Range> ranges) {
            rangeLists.add(ranges);
            return sectionOffset(Attribute.RANGES, ".Ldwarf_ranges" + (rangeLists.size() - 1));
        }

        /** Writes it, without children. */
        void write() {
            write(0);
        }

        /** Writes it; the entries up to {@link #close} are its children. */
        void open() {
            write(1);
        }

        private void write(int hasChildren) {
            int abbreviation = numberIn(abbreviations, tag.code + "," + hasChildren + shape);
            out.directive("uleb128").number(abbreviation).end().text(values.toString());
        }
    }

    private static int numberIn(Map<String, Integer> table, String key) {
        return table.computeIfAbsent(key, _ -> table.size() + 1);
    }

    void enterSection(String name) {
        out.directive("section").text(name).text(",\"\",%progbits\n");
    }

    /** Writes the sections that the entries refer to. */
    void writeTables() {
        enterSection(".debug_abbrev");
        place(ABBREVIATIONS);
        abbreviations.forEach((shape, number) -> {
            // RISC-V's assembler takes one number a line.
            String numbers = number + "," + shape + ",0,0";
            out.directive("uleb128").text(numbers.replace(",", "\n\t.uleb128 ")).end();
        });
        close();
        enterSection(".debug_ranges");
        for (int i = 0; i < rangeLists.size(); i++) {
            place(".Ldwarf_ranges" + i);
            rangeLists.get(i).forEach(range -> words(range.start(), range.end()));
            words("0", "0");
        }
        out.directive("section").text(".debug_str,\"MS\",%progbits,1\n");
        strings.forEach((text, number) -> {
            place(".Ldwarf_string" + number);
            out.directive("string").string(text).end();
        });
    }

    /** Writes two values as wide as addresses. */
    void words(String first, String second) {
        out.directive(pointerSize + "byte").text(first).text(',').text(second).end();
    }
}
