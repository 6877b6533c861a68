package dev.tamp.opt.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tamp.ir.IrModule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Which step of profile-guided optimization a compile is. Each module has its own profile file, named after the
 * absolute path of its source. Relative paths, the module's name among them, start at {@code base}.
 */
public sealed interface Profiling {
    /** The program counts what it runs, and at exit adds the counts to files in {@code directory}. */
    record Generate(Path base, Path directory) implements Profiling {
        Path fileOf(IrModule module) {
            return base.resolve(directory).resolve(fileName(base, module)).toAbsolutePath();
        }
    }

    /**
     * The counts guide the optimizer.
     *
     * @param path the directory of the profiles, or one profile file
     * @param warnings hears of each profile that cannot be used; the code is right without it
     */
    record Use(Path base, Path path, Consumer<Warning> warnings) implements Profiling {
        Path fileOf(IrModule module) {
            Path given = base.resolve(path);
            return Files.isRegularFile(given) ? given : given.resolve(fileName(base, module));
        }
    }

    /** Why some code of the module named {@code source} is compiled without a profile. */
    record Warning(Problem problem, String source, String message) {}

    enum Problem {
        MISSING,
        /** The source or the flags have changed since the profile was made. */
        STALE,
        /** The file is damaged, of another version, or no profile at all. */
        UNREADABLE
    }

    private static String fileName(Path base, IrModule module) {
        String source = base.resolve(module.name()).toAbsolutePath().normalize().toString();
        long hash = UUID.nameUUIDFromBytes(source.getBytes(UTF_8)).getLeastSignificantBits();
        String stem = source.substring(source.lastIndexOf('/') + 1).replaceAll("[^\\w.-]", "_");
        return "%.64s-%016x.profile".formatted(stem, hash);
    }
}
