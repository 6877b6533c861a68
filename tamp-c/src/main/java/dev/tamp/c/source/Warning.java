package dev.tamp.c.source;

import java.util.Locale;

/** The warnings. Each is named as GCC names it: {@code UNUSED_VARIABLE} is {@code -Wunused-variable}. */
public enum Warning {
    /** A warning that has no option of its own. */
    GENERAL(Level.DEFAULT),
    ATTRIBUTES(Level.DEFAULT),
    BUILTIN_DECLARATION_MISMATCH(Level.DEFAULT),
    BUILTIN_MACRO_REDEFINED(Level.DEFAULT),
    COVERAGE_MISMATCH(Level.DEFAULT),
    CPP(Level.DEFAULT),
    DEPRECATED_DECLARATIONS(Level.DEFAULT),
    DISCARDED_QUALIFIERS(Level.DEFAULT),
    DIV_BY_ZERO(Level.DEFAULT),
    ENDIF_LABELS(Level.DEFAULT),
    FRAME_ADDRESS(Level.DEFAULT),
    IMPLICIT_FUNCTION_DECLARATION(Level.DEFAULT),
    IMPLICIT_INT(Level.DEFAULT),
    INCOMPATIBLE_POINTER_TYPES(Level.DEFAULT),
    INT_CONVERSION(Level.DEFAULT),
    INT_TO_POINTER_CAST(Level.DEFAULT),
    MISSING_PROFILE(Level.DEFAULT),
    MULTICHAR(Level.DEFAULT),
    OVERFLOW(Level.DEFAULT),
    POINTER_TO_INT_CAST(Level.DEFAULT),
    PRAGMAS(Level.DEFAULT),
    RETURN_LOCAL_ADDR(Level.DEFAULT),
    SHIFT_COUNT_NEGATIVE(Level.DEFAULT),
    SHIFT_COUNT_OVERFLOW(Level.DEFAULT),
    UNUSED_RESULT(Level.DEFAULT),
    FORMAT(Level.ALL),
    PARENTHESES(Level.ALL),
    POINTER_SIGN(Level.ALL),
    RETURN_TYPE(Level.ALL),
    SWITCH(Level.ALL),
    UNKNOWN_PRAGMAS(Level.ALL),
    UNUSED_FUNCTION(Level.ALL),
    UNUSED_LABEL(Level.ALL),
    UNUSED_VALUE(Level.ALL),
    UNUSED_VARIABLE(Level.ALL),

    UNUSED_PARAMETER(Level.EXTRA),
    DECLARATION_AFTER_STATEMENT(Level.ON_REQUEST),
    MISSING_PROTOTYPES(Level.ON_REQUEST),
    OLD_STYLE_DEFINITION(Level.ON_REQUEST),

    SHADOW(Level.ON_REQUEST),
    STRICT_PROTOTYPES(Level.ON_REQUEST),
    UNDEF(Level.ON_REQUEST),
    VLA(Level.ON_REQUEST);

    /** What turns a warning on, besides its own option. */
    enum Level {
        DEFAULT,
        ALL,
        EXTRA,
        ON_REQUEST
    }

    private final Level level;
    private final String optionName = name().toLowerCase(Locale.ROOT).replace('_', '-');

    Warning(Level level) {
        this.level = level;
    }

    Level level() {
        return level;
    }

    /** What follows {@code -W}. */
    public String optionName() {
        return optionName;
    }
}
