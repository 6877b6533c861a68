package dev.tamp.cli.cc;

import dev.tamp.Tamp;
import dev.tamp.c.COptions;
import dev.tamp.c.COptions.SearchGroup;
import dev.tamp.cli.Commands;
import dev.tamp.toolchain.Installation;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The options with which build systems ask what compiler they have, and where its parts are. */
final class Queries {
    /** The version that {@code __GNUC__} and its kin claim. */
    private static final String GCC_VERSION = "12.2.0";

    /** Meson takes a compiler for a GCC only if its version text names the Free Software Foundation. */
    private static final String VERSION_TEXT = "tamp-cc (Tamp " + Tamp.VERSION + ") " + GCC_VERSION
            + "\nAn independent compiler that takes the command line of the Free Software Foundation's GCC.";

    private final List<Function<Installation, String>> questions = new ArrayList<>();

    Queries(OptionTable table) {
        answer(table, "--version", _ -> VERSION_TEXT);
        answer(
                table,
                "--help",
                _ -> Commands.resourceText(Queries.class, "help.txt").stripTrailing());
        answer(table, "-dumpversion", _ -> GCC_VERSION.substring(0, GCC_VERSION.indexOf('.')));
        answer(table, "-dumpfullversion", _ -> GCC_VERSION);
        answer(
                table,
                "-dumpmachine",
                installation -> installation.target().triple().toString());
        answer(
                table,
                print("multiarch"),
                installation -> installation.target().triple().toString());
        answer(table, print("sysroot"), Installation::sysroot);
        answer(table, print("multi-directory"), _ -> ".");
        answer(table, print("multi-os-directory"), _ -> "../lib");
        answer(table, print("multi-lib"), _ -> ".;");
        answer(table, print("libgcc-file-name"), installation -> file(installation, "libgcc.a"));
        answer(table, print("search-dirs"), Queries::searchDirectories);
        table.joined(print("file-name="), name -> questions.add(installation -> file(installation, name)));
        table.joined(
                print("prog-name="),
                name -> questions.add(
                        installation -> installation.findTool(name).orElse(name)));
    }

    private static String print(String subject) {
        return "-print-" + subject + " --print-" + subject;
    }

    private void answer(OptionTable table, String names, Function<Installation, String> answer) {
        table.flag(names, () -> questions.add(answer));
    }

    private static String file(Installation installation, String name) {
        return installation.findFile(name).orElse(name);
    }

    private static String searchDirectories(Installation installation) {
        String programs = installation
                .findTool("ld")
                .map(path -> path.replaceFirst("[^/]*$", ""))
                .orElse("");
        return "install: " + programs + "\nprograms: =" + programs + "\nlibraries: ="
                + String.join(":", installation.libraryDirectories());
    }

    /** What {@code -v} starts with. Configure scripts look for "gcc version" there before they pass GCC's options. */
    static void printIdentity(Installation installation, PrintStream err) {
        err.println("Target: " + installation.target().triple() + "\nThread model: posix");
        err.println("gcc version " + GCC_VERSION + " (as emulated by Tamp " + Tamp.VERSION + ")");
    }

    /** The list of header directories that {@code -v} prints, which CMake and Meson read. */
    static void printSearchPath(COptions options, PrintStream err) {
        err.println("#include \"...\" search starts here:");
        for (SearchGroup group : SearchGroup.values()) {
            options.includeDirectories().stream()
                    .filter(directory -> directory.group() == group)
                    .forEach(directory -> err.println(" " + directory.path()));
            if (group == SearchGroup.QUOTE) {
                err.println("#include <...> search starts here:");
            }
        }
        err.println("End of search list.");
    }

    /** Answers the first question, as GCC does, and says whether there was one. */
    boolean answer(Installation installation, PrintStream out) {
        if (!questions.isEmpty()) {
            out.println(questions.getFirst().apply(installation));
        }
        return !questions.isEmpty();
    }
}
