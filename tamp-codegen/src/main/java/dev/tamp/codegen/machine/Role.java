package dev.tamp.codegen.machine;

import org.jspecify.annotations.Nullable;

/** What an instruction does with a register operand. */
public enum Role {
    USE('u'),
    DEFINE('d'),
    /** Read and written. */
    MODIFY('m'),
    /** Written before the other operands have been read, so that it shares a register with none of them. */
    DEFINE_EARLY('e');

    private final char letter;

    Role(char letter) {
        this.letter = letter;
    }

    /** The role that a letter in a template stands for, if any. */
    static @Nullable Role of(char letter) {
        for (Role role : values()) {
            if (role.letter == letter) {
                return role;
            }
        }
        return null;
    }

    public boolean reads() {
        return this == USE || this == MODIFY;
    }

    public boolean writes() {
        return this != USE;
    }
}
