package dev.tamp.ir.interpret;

/** How an interpreted program ended. Only the first two say what compiled code must do. */
public sealed interface Termination {
    /** It returned from {@code main} or called {@code exit}; the code is the low byte, as a parent process sees it. */
    record Exited(int code) implements Termination {}

    /** It reached a trap or called {@code abort}. */
    record Aborted(String reason) implements Termination {}

    /** It did something undefined, or something that depends on an arbitrary value. */
    record Undefined(String reason) implements Termination {}

    /** It needs something that the interpreter lacks. */
    record Unsupported(String reason) implements Termination {}

    /** It was still running at the limit. */
    record OutOfSteps() implements Termination {}
}
