package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Identifier;

/** The macros and operators whose replacement is computed, by {@link BuiltinExpander}. */
enum BuiltinMacro implements Identifier.Definition {
    FILE("__FILE__"),
    FILE_NAME("__FILE_NAME__"),
    BASE_FILE("__BASE_FILE__"),
    LINE("__LINE__"),
    INCLUDE_LEVEL("__INCLUDE_LEVEL__"),
    COUNTER("__COUNTER__"),
    DATE("__DATE__"),
    TIME("__TIME__"),
    TIMESTAMP("__TIMESTAMP__"),
    PRAGMA("_Pragma"),
    HAS_INCLUDE("__has_include"),
    HAS_INCLUDE_NEXT("__has_include_next"),
    HAS_ATTRIBUTE("__has_attribute"),
    HAS_C_ATTRIBUTE("__has_c_attribute"),
    HAS_CPP_ATTRIBUTE("__has_cpp_attribute"),
    HAS_BUILTIN("__has_builtin");

    final String spelling;

    BuiltinMacro(String spelling) {
        this.spelling = spelling;
    }
}
