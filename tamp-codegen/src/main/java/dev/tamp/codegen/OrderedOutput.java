package dev.tamp.codegen;

import dev.tamp.codegen.emit.Assembly;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes numbered texts in their order, whichever thread finishes which first. */
final class OrderedOutput {
    private final OutputStream out;
    private final @Nullable Assembly[] waiting;
    private int next;
    private @Nullable IOException failure;

    OrderedOutput(OutputStream out, int count) {
        this.out = out;
        waiting = new Assembly[count + 1];
    }

    synchronized void put(int number, Assembly text) {
        waiting[number] = text;
        try {
            for (Assembly ready = waiting[next]; ready != null && failure == null; ready = waiting[next]) {
                waiting[next++] = null;
                ready.writeTo(out);
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Throws what went wrong in writing, if anything did. */
    synchronized void check() throws IOException {
        if (failure != null) {
            throw failure;
        }
    }
}
