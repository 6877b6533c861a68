package dev.tamp.opt.manager;

import java.util.Objects;

/** A pass failed, or left its unit in a state that the verifier refuses. */
public final class PassException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String pass;
    private final String unit;

    PassException(String pass, String unit, String what, Throwable cause) {
        super(
                "the pass " + pass + " " + what + " " + unit + ": "
                        + Objects.requireNonNullElseGet(cause.getMessage(), cause::toString),
                cause);
        this.pass = pass;
        this.unit = unit;
    }

    public String pass() {
        return pass;
    }

    /** The name of the function, or of the module. */
    public String unit() {
        return unit;
    }
}
