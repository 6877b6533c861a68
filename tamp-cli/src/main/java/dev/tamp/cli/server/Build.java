package dev.tamp.cli.server;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The build of Tamp that a server runs, and the sources that it was made from. */
final class Build {
    private final Path jar;
    private final FileTime builtAt;
    /** Folders are among these, so a file that is added or removed shows too. */
    private final List<Path> sources = new ArrayList<>();

    Build(Path jar, Path root) throws IOException {
        this.jar = jar;
        this.builtAt = Files.getLastModifiedTime(jar);
        try (DirectoryStream<Path> modules = Files.newDirectoryStream(root, "tamp*")) {
            for (Path module : modules) {
                if (Files.isDirectory(module.resolve("src/main"))) {
                    try (Stream<Path> files = Files.walk(module.resolve("src/main"))) {
                        files.forEach(sources::add);
                    }
                }
            }
        }
    }

    boolean isReplaced() {
        return hasChanged(jar);
    }

    boolean hasChangedSources() {
        for (Path source : sources) {
            if (hasChanged(source)) {
                return true;
            }
        }
        return false;
    }

    private boolean hasChanged(Path file) {
        try {
            return Files.getLastModifiedTime(file).compareTo(builtAt) > 0;
        } catch (IOException _) {
            return true;
        }
    }
}
