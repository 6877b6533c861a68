package dev.tamp.codegen;

import dev.tamp.ir.SourcePosition;
import dev.tamp.ir.Value;

/** The program asks for something that the target cannot do. The message is for its author. */
public final class UnsupportedCodeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The message starts with the place of {@code instruction}, and ends with "{@code what} is not supported". */
    public UnsupportedCodeException(Value instruction, String what) {
        super(place(instruction) + ": " + what + " is not supported on "
                + instruction.block().function().target().triple());
    }

    private static String place(Value instruction) {
        SourcePosition position = instruction.position();
        return position == null ? "in " + instruction.block().function() : position.toString();
    }
}
