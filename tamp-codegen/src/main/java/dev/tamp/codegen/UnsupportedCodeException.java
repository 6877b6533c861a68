package dev.tamp.codegen;

import dev.tamp.ir.SourcePosition;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** The program asks for something that the target cannot do. It is the user's error, not the compiler's. */
public final class UnsupportedCodeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnsupportedCodeException(String message) {
        super(message);
    }

    /** The message starts with the position, if that is known. */
    public UnsupportedCodeException(@Nullable SourcePosition position, String message) {
        super(position == null ? message : position + ": " + message);
    }

    /** The message goes on to say that {@code what} is not supported on the instruction's target. */
    public UnsupportedCodeException(Value instruction, String what) {
        this(
                instruction.position(),
                what + " is not supported on "
                        + instruction.block().function().target().triple());
    }
}
