package dev.tamp.c.preprocess;

import java.util.Locale;

/** The named directives. */
enum Directive {
    IF,
    IFDEF,
    IFNDEF,
    ELIF,
    ELIFDEF,
    ELIFNDEF,
    ELSE,
    ENDIF,
    DEFINE,
    UNDEF,
    INCLUDE,
    INCLUDE_NEXT,
    IMPORT,
    LINE,
    ERROR,
    WARNING,
    PRAGMA,
    IDENT,
    SCCS;

    final String spelling = name().toLowerCase(Locale.ROOT);

    boolean isConditional() {
        return compareTo(ENDIF) <= 0;
    }

    boolean opensConditional() {
        return compareTo(IFNDEF) <= 0;
    }

    @Override
    public String toString() {
        return "#" + spelling;
    }
}
