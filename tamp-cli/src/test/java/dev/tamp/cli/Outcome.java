package dev.tamp.cli;

import static org.assertj.core.api.Assertions.assertThat;

/** How a command or a program ended, and what it printed. */
public record Outcome(int exitCode, String out, String err) {
    /** Asserts success, and returns the standard output. */
    public String succeeded() {
        assertThat(exitCode)
                .withFailMessage("exit code %d\n%s%s", exitCode, out, err)
                .isZero();
        return out;
    }

    /** Asserts an orderly failure, and returns the standard error. */
    public String failed() {
        assertThat(err).doesNotContain("internal error", "Exception");
        assertThat(exitCode).as(err).isEqualTo(1);
        return err;
    }
}
