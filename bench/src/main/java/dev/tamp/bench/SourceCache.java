package dev.tamp.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Unpacked source packages. It fetches them from the system's own mirrors, with lists of its own for apt. */
final class SourceCache {
    private static final Path SYSTEM_SOURCES = Path.of("/etc/apt/sources.list.d/debian.sources");
    private static final Path SYSTEM_SOURCE_LINES = Path.of("/etc/apt/sources.list");

    private final Path directory;
    private final Consumer<String> progress;
    private boolean hasFreshLists;

    SourceCache(Path directory, Consumer<String> progress) {
        this.directory = directory.toAbsolutePath();
        this.progress = progress;
    }

    /** The package's tree, which appears only once it is fetched and prepared in full. */
    Path treeOf(SourcePackage source) throws IOException {
        Path tree = directory.resolve("src").resolve(source.name());
        if (Files.isDirectory(tree)) {
            return tree;
        }
        progress.accept("fetching " + source.name());
        Files.createDirectories(tree.getParent());
        try (Scratch scratch = new Scratch(Files.createTempDirectory(directory, "unpacking"))) {
            apt().with("source", source.name()).run(scratch.path());
            try (Stream<Path> files = Files.list(scratch.path())) {
                Path unpacked = files.filter(Files::isDirectory).findFirst().orElseThrow();
                Command.of("sh", "-ec", source.preparation()).run(unpacked);
                return Files.move(unpacked, tree);
            }
        }
    }

    private Command apt() throws IOException {
        Path state = directory.resolve("apt");
        Command apt = Command.of(
                "apt-get",
                "-oDir::Etc::sourcelist=/dev/null",
                "-oDir::Etc::sourceparts=" + state.resolve("parts"),
                "-oDir::State::lists=" + state.resolve("lists"),
                "-oDir::Cache=" + state);
        if (!hasFreshLists) {
            Path system = Files.exists(SYSTEM_SOURCES) ? SYSTEM_SOURCES : SYSTEM_SOURCE_LINES;
            if (!Files.exists(system)) {
                throw new BenchException("fetching the programs needs Debian's " + SYSTEM_SOURCES);
            }
            Files.createDirectories(state.resolve("lists/partial"));
            Path own = Files.createDirectories(state.resolve("parts")).resolve(system.getFileName());
            Files.writeString(own, asSourceEntries(Files.readString(system)));
            apt.with("update").run(state);
            hasFreshLists = true;
        }
        return apt;
    }

    /** Turns apt's entries for binary packages, in either of its formats, into ones for source packages. */
    static String asSourceEntries(String entries) {
        return entries.replaceAll("(?m)^Types:.*$", "Types: deb-src").replaceAll("(?m)^deb(?=\\s)", "deb-src");
    }
}
