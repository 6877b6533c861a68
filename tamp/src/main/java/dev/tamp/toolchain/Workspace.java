package dev.tamp.toolchain;

import dev.tamp.TampException;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The surroundings of one job: its directory, environment and streams, and the temporary files and programs that it
 * starts. Closing it, which any thread may do at any time, stops those programs and leaves no unfinished file.
 */
public final class Workspace implements AutoCloseable {
    private static final int BUFFER_SIZE = 1 << 15;

    /** Something that can be written out. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Path directory;
    private final Map<String, String> environment;
    private final PrintStream out;
    private final PrintStream err;
    private final List<Path> temporaryFiles = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();
    private @Nullable Path temporaryDirectory;
    private boolean closed;

    /** The streams receive whatever the assembler and the linker print. */
    public Workspace(Path directory, Map<String, String> environment, PrintStream out, PrintStream err) {
        this.directory = directory.toAbsolutePath();
        this.environment = Map.copyOf(environment);
        this.out = out;
        this.err = err;
    }

    public Path directory() {
        return directory;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public PrintStream out() {
        return out;
    }

    public PrintStream err() {
        return err;
    }

    /** The entries of a colon-separated environment variable, in which an empty one means the current directory. */
    public List<String> searchPath(String variable) {
        List<String> entries = new ArrayList<>();
        String value = environment.getOrDefault(variable, "");
        for (String entry : value.isEmpty() ? new String[0] : value.split(File.pathSeparator, -1)) {
            entries.add(entry.isEmpty() ? "." : entry);
        }
        return entries;
    }

    public Optional<Path> findProgram(String name) {
        for (String entry : searchPath("PATH")) {
            Path candidate = directory.resolve(entry).resolve(name);
            if (candidate.toFile().isFile() && Files.isExecutable(candidate)) {
                return Optional.of(candidate);
            }
        }
        return Optional.empty();
    }

    public byte[] read(String file) {
        try {
            return Files.readAllBytes(directory.resolve(file));
        } catch (IOException e) {
            throw TampException.cannot("read " + file, e);
        }
    }

    public boolean isSameRegularFile(String first, String second) {
        try {
            Path path = directory.resolve(second);
            return Files.isRegularFile(path) && Files.isSameFile(directory.resolve(first), path);
        } catch (IOException _) {
            return false;
        }
    }

    /** Writes a file completely or not at all. */
    public void write(String file, Content content) {
        produce(file, path -> {
            try (OutputStream stream = new BufferedOutputStream(Files.newOutputStream(path), BUFFER_SIZE)) {
                content.writeTo(stream);
            } catch (IOException e) {
                throw TampException.cannot("write " + file, e);
            }
        });
    }

    /** Has {@code producer} write to a path that takes the place of {@code file} only once it has succeeded. */
    void produce(String file, Consumer<Path> producer) {
        Path path = directory.resolve(file);
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
            // Devices, pipes and links must stay what they are.
            producer.accept(path);
            return;
        }
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path unfinished = path.resolveSibling(".tamp-" + unique + ".tmp");
        try {
            synchronized (this) {
                requireOpen();
                temporaryFiles.add(Files.createFile(unfinished));
            }
            producer.accept(unfinished);
            synchronized (this) {
                requireOpen();
                Files.move(unfinished, path, StandardCopyOption.ATOMIC_MOVE);
                temporaryFiles.remove(unfinished);
            }
        } catch (IOException e) {
            throw TampException.cannot("write " + file, e);
        }
    }

    /** Has {@code producer} write {@code file} under its own name, and removes it unless that succeeds. */
    void produceInPlace(String file, Runnable producer) {
        Path path = directory.resolve(file);
        synchronized (this) {
            if (!Files.exists(path) || Files.isRegularFile(path)) {
                temporaryFiles.add(path);
            }
        }
        producer.run();
        synchronized (this) {
            temporaryFiles.remove(path);
        }
    }

    /** A new path, ending in {@code name}, that only this user can reach and that lasts until {@link #close}. */
    public synchronized Path temporaryFile(String name) {
        requireOpen();
        if (temporaryDirectory == null) {
            Path parent = directory.resolve(environment.getOrDefault("TMPDIR", "/tmp"));
            try {
                temporaryDirectory = Files.createTempDirectory(parent, "tamp-");
            } catch (IOException e) {
                throw TampException.cannot("make a temporary directory in " + parent, e);
            }
            temporaryFiles.add(temporaryDirectory);
        }
        Path file = temporaryDirectory.resolve(temporaryFiles.size() + "-" + name);
        temporaryFiles.add(file);
        return file;
    }

    /** Runs a program on {@code input}, which it reads while that is being written, and returns its exit code. */
    public int run(List<String> command, Content input) {
        Process process = start(new ProcessBuilder(command));
        Thread output = relay(process.getInputStream(), out);
        Thread errors = relay(process.getErrorStream(), err);
        OutputStream pipe = process.getOutputStream();
        try {
            boolean complete = feed(input, pipe);
            int status = process.waitFor();
            output.join();
            errors.join();
            return complete || status != 0 ? status : 1;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            process.destroyForcibly();
        }
    }

    /** Starts a program in this directory and environment, for no longer than the workspace is open. */
    public synchronized Process start(ProcessBuilder builder) {
        requireOpen();
        builder.directory(directory.toFile()).environment().clear();
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            processes.add(process);
            return process;
        } catch (IOException e) {
            throw TampException.cannot("start " + builder.command().getFirst(), e);
        }
    }

    /** A program that stops reading has failed, and says why itself. */
    private static boolean feed(Content input, OutputStream pipe) {
        try {
            OutputStream buffered = new BufferedOutputStream(pipe, BUFFER_SIZE);
            input.writeTo(buffered);
            buffered.close();
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private static Thread relay(InputStream from, PrintStream to) {
        return Thread.ofPlatform().daemon().start(() -> {
            try (from) {
                from.transferTo(to);
            } catch (IOException _) {
                // The program was stopped, and nobody is waiting for the rest.
            }
        });
    }

    private void requireOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        for (Process process : processes) {
            if (process.isAlive()) {
                process.destroyForcibly().onExit().join();
            }
        }
        for (Path file : temporaryFiles.reversed()) {
            file.toFile().delete();
        }
        processes.clear();
        temporaryFiles.clear();
    }
}
