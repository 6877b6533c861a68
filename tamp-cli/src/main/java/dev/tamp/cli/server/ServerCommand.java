package dev.tamp.cli.server;

import dev.tamp.cli.Invocation;
import java.io.PrintStream;
import picocli.CommandLine.Command;

/** {@code tamp server}. The client delivers these commands to the server, if there is one. */
@Command(name = "server", description = "Controls the compile server, which starts by itself on first use.")
public final class ServerCommand {
    private static final int NOT_RUNNING = 3;

    private final Invocation invocation;
    private final PrintStream out;

    public ServerCommand(Invocation invocation) {
        this.invocation = invocation;
        this.out = invocation.workspace().out();
    }

    @Command(description = "Says whether the server is running; exits with 3 if not.")
    int status() {
        ServerControl server = invocation.server();
        out.print(server == null ? "not running\n" : server.status());
        return server == null ? NOT_RUNNING : 0;
    }

    @Command(description = "Stops the server once its present jobs are done.")
    void stop() {
        ServerControl server = invocation.server();
        if (server != null) {
            server.retire();
        }
        out.println(server == null ? "not running" : "stopped");
    }
}
