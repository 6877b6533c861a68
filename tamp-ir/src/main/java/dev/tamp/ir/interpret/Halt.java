package dev.tamp.ir.interpret;

import java.util.function.Function;

/** Ends the interpreted program from any depth. */
final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Function<String, Termination> terminationAt;

    private Halt(Function<String, Termination> terminationAt) {
        super(null, null, false, false);
        this.terminationAt = terminationAt;
    }

    static Halt with(Termination termination) {
        return new Halt(_ -> termination);
    }

    static Halt aborted(String reason) {
        return new Halt(place -> new Termination.Aborted(reason + place));
    }

    static Halt undefined(String reason) {
        return new Halt(place -> new Termination.Undefined(reason + place));
    }

    static Halt unsupported(String reason) {
        return new Halt(place -> new Termination.Unsupported(reason + place));
    }

    /** The termination, with {@code place} after its reason. */
    Termination at(String place) {
        return terminationAt.apply(place);
    }
}
