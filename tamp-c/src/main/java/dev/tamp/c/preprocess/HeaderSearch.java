package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.COptions.IncludeDirectory;
import dev.tamp.c.COptions.SearchGroup;
import dev.tamp.c.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds headers in the include directories and among Tamp's own. Each path is tried, and each file read, once. */
final class HeaderSearch {
    /** The directory index of a file that was not found by searching the directories. */
    static final int UNLISTED = -1;

    private static final int MAX_FILE_SIZE = 1 << 28;
    private static final Set<String> BUILTIN_HEADERS = Set.of(
            "cpuid.h",
            "emmintrin.h",
            "float.h",
            "iso646.h",
            "limits.h",
            "stdalign.h",
            "stdarg.h",
            "stdatomic.h",
            "stdbool.h",
            "stdckdint.h",
            "stddef.h",
            "stdint.h",
            "stdnoreturn.h",
            "xmmintrin.h");

    /** A header with the path that led to it, and the index of the directory in which it lies. */
    record Found(Header header, String name, int directory, boolean system, boolean builtin) {}

    /** A directory as a prefix of paths; Tamp's own headers have none. */
    private record Directory(@Nullable String prefix, boolean system) {}

    private final Unit unit;
    private final List<Directory> directories = new ArrayList<>();
    private final int firstAngled;
    private final Map<String, Optional<Header>> headersByName = new HashMap<>();
    private final Map<Object, Header> headersByFile = new HashMap<>();

    HeaderSearch(Unit unit) {
        this.unit = unit;
        addGroup(SearchGroup.QUOTE, new HashSet<>());
        firstAngled = directories.size();
        // As in GCC, -I neither moves a system directory forward nor makes its headers the user's.
        Set<Path> systemPaths = new HashSet<>();
        for (IncludeDirectory directory : unit.options().includeDirectories()) {
            if (isSystem(directory.group())) {
                systemPaths.add(resolve(directory.path()).normalize());
            }
        }
        addGroup(SearchGroup.USER, systemPaths);
        Set<Path> seen = new HashSet<>();
        addGroup(SearchGroup.SYSTEM, seen);
        if (unit.has(COptions.Flag.BUILTIN_HEADERS)) {
            directories.add(new Directory(null, true));
        }
        addGroup(SearchGroup.STANDARD, seen);
        addGroup(SearchGroup.AFTER, seen);
    }

    private static boolean isSystem(SearchGroup group) {
        return group.compareTo(SearchGroup.SYSTEM) >= 0;
    }

    private void addGroup(SearchGroup group, Set<Path> seen) {
        for (IncludeDirectory directory : unit.options().includeDirectories()) {
            String path = directory.path();
            if (directory.group() == group && seen.add(resolve(path).normalize())) {
                directories.add(
                        new Directory(path.isEmpty() || path.endsWith("/") ? path : path + "/", isSystem(group)));
            }
        }
    }

    private Path resolve(String name) {
        return unit.options().workingDirectory().resolve(name);
    }

    /** Searches as {@code #include} does; a quoted name is first tried after the prefix {@code beside}. */
    @Nullable
    Found find(HeaderName name, String beside) {
        Found found = name.angled() ? null : tryPath(beside, name, UNLISTED, false);
        return found != null ? found : findFrom(name.angled() ? firstAngled : 0, name);
    }

    /** Searches the directories from number {@code first} on. */
    @Nullable
    Found findFrom(int first, HeaderName name) {
        if (name.path().startsWith("/")) {
            return tryPath("", name, UNLISTED, false);
        }
        for (int index = first; index < directories.size(); index++) {
            Directory directory = directories.get(index);
            Found found = directory.prefix == null
                    ? tryBuiltin(name, index)
                    : tryPath(directory.prefix, name, index, directory.system);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** Makes the name of the main file lead to {@code header}, so that its {@code #pragma once} holds. */
    void identify(String name, Header header) {
        headersByName.put(name, Optional.of(header));
    }

    private @Nullable Found tryPath(String prefix, HeaderName name, int directory, boolean system) {
        String path = name.path().startsWith("/") ? name.path() : prefix.concat(name.path());
        Header header = headersByName
                .computeIfAbsent(path, _ -> load(path, name.location()))
                .orElse(null);
        return header == null ? null : new Found(header, path, directory, system, false);
    }

    private @Nullable Found tryBuiltin(HeaderName name, int directory) {
        if (!BUILTIN_HEADERS.contains(name.path())) {
            return null;
        }
        // Tools that read line markers know that a name in angle brackets is no file.
        String path = "<tamp/" + name.path() + ">";
        Header header = headersByFile.computeIfAbsent(path, _ -> loadBuiltin(name));
        return new Found(header, path, directory, true, true);
    }

    private Header loadBuiltin(HeaderName name) {
        try (InputStream in = HeaderSearch.class.getResourceAsStream("/dev/tamp/c/include/" + name.path())) {
            return new Header(new SourceFile(Objects.requireNonNull(in).readAllBytes(), false));
        } catch (IOException e) {
            throw unit.diagnostics().fatal(name.location(), name.path() + ": " + e.getMessage());
        }
    }

    private Optional<Header> load(String name, int location) {
        try {
            Path path = resolve(name);
            if (!Files.exists(path)) {
                return Optional.empty();
            }
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (attributes.isDirectory()) {
                return Optional.empty();
            }
            Object key = attributes.fileKey() != null ? attributes.fileKey() : path.toRealPath();
            Header header = headersByFile.get(key);
            if (header == null) {
                header = new Header(new SourceFile(read(path, attributes), unit.has(COptions.Flag.TRIGRAPHS)));
                headersByFile.put(key, header);
            }
            return Optional.of(header);
        } catch (InvalidPathException e) {
            throw unit.diagnostics().fatal(location, "invalid file name: " + e.getReason());
        } catch (AccessDeniedException e) {
            throw unit.diagnostics().fatal(location, name + ": Permission denied");
        } catch (IOException e) {
            throw unit.diagnostics().fatal(location, name + ": " + e.getMessage());
        }
    }

    private static byte[] read(Path path, BasicFileAttributes attributes) throws IOException {
        if (attributes.isRegularFile() && attributes.size() <= MAX_FILE_SIZE) {
            return Files.readAllBytes(path);
        }
        // A device or pipe tells no size, and may never end.
        try (InputStream in = Files.newInputStream(path)) {
            byte[] content = in.readNBytes(attributes.isRegularFile() ? 0 : MAX_FILE_SIZE);
            if (in.read() >= 0) {
                throw new IOException("the file is larger than " + (MAX_FILE_SIZE >> 20) + " MiB");
            }
            return content;
        }
    }
}
