package dev.tamp.c.preprocess;

/** Builds a file of {@code #define} lines. */
final class MacroText {
    private final StringBuilder text = new StringBuilder(1 << 14);

    void define(String name, Object value) {
        text.append("#define ").append(name).append(' ').append(value).append('\n');
    }

    /** Defines {@code __stem_property__}. */
    void define(String stem, String property, Object value) {
        text.append("#define __").append(stem).append('_').append(property);
        text.append("__ ").append(value).append('\n');
    }

    /** Defines each of {@code names} as 1. */
    void flags(String... names) {
        for (String name : names) {
            define(name, 1);
        }
    }

    void flagsIf(boolean condition, String... names) {
        if (condition) {
            flags(names);
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
