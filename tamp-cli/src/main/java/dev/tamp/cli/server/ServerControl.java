package dev.tamp.cli.server;

/** What a command may ask of the compile server that runs it. */
public interface ServerControl {
    /** A few lines for the user. */
    String status();

    /** Takes no more commands, and exits when the present ones are done. */
    void retire();
}
