package dev.tamp.cli;

import dev.tamp.TampException;
import dev.tamp.cli.server.ServerControl;
import dev.tamp.toolchain.Workspace;
import dev.tamp.toolchain.Workspace.Content;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a command may know of its caller, who may be another process.
 *
 * @param terminal whether standard error is a terminal
 * @param server the compile server that runs the command, if one does
 */
public record Invocation(
        Workspace workspace,
        StandardInput input,
        boolean terminal,
        @Nullable ServerControl server) {

    /** The name of standard input or output where a file's is expected. */
    public static final String STANDARD_STREAM = "-";

    /** Reads all of the caller's standard input. */
    @FunctionalInterface
    public interface StandardInput {
        byte[] readAll() throws IOException;
    }

    /** Reads a file, or standard input. */
    public byte[] read(String file) {
        try {
            return file.equals(STANDARD_STREAM) ? input.readAll() : workspace.read(file);
        } catch (IOException e) {
            throw TampException.cannot("read standard input", e);
        }
    }

    /** Writes a file, or standard output. */
    public void write(String file, Content content) {
        try {
            if (file.equals(STANDARD_STREAM)) {
                content.writeTo(workspace.out());
            } else {
                workspace.write(file, content);
            }
        } catch (IOException e) {
            throw TampException.cannot("write to standard output", e);
        }
    }
}
