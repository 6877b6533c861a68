package dev.tamp.codegen.dwarf;

/** The attributes of entries, with DWARF's codes. */
enum Attribute {
    LOCATION(0x02),
    NAME(0x03),
    BYTE_SIZE(0x0b),
    BIT_SIZE(0x0d),
    LINE_TABLE(0x10),
    LOW_ADDRESS(0x11),
    HIGH_ADDRESS(0x12),
    LANGUAGE(0x13),
    DIRECTORY(0x1b),
    CONSTANT_VALUE(0x1c),
    INLINE(0x20),
    PRODUCER(0x25),
    PROTOTYPED(0x27),
    ABSTRACT_ORIGIN(0x31),
    COUNT(0x37),
    MEMBER_LOCATION(0x38),
    DECLARED_FILE(0x3a),
    DECLARED_LINE(0x3b),
    DECLARATION(0x3c),
    ENCODING(0x3e),
    EXTERNAL(0x3f),
    FRAME_BASE(0x40),
    TYPE(0x49),
    RANGES(0x55),
    CALL_FILE(0x58),
    CALL_LINE(0x59),
    BIT_OFFSET(0x6b),
    GNU_VECTOR(0x2107);

    final int code;

    Attribute(int code) {
        this.code = code;
    }
}
