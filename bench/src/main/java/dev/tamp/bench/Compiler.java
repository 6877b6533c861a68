package dev.tamp.bench;

import java.nio.file.Path;
import java.util.List;

/** A C compiler with GCC's command line, and its name in results. */
record Compiler(String name, Family family, Command command) {
    enum Family {
        GCC,
        CLANG,
        OTHER
    }

    /** Reads {@code COMMAND} or {@code NAME=COMMAND}, where blanks separate the command's words. */
    static Compiler parse(String text) {
        boolean isNamed = text.matches("[\\w.+-]+=.+");
        List<String> words = List.of(
                text.substring(isNamed ? text.indexOf('=') + 1 : 0).strip().split("\\s+"));
        String first = words.getFirst();
        String program = first.substring(first.lastIndexOf('/') + 1);
        Family family = program.contains("clang") ? Family.CLANG : program.contains("gcc") ? Family.GCC : Family.OTHER;
        // Compilers run in the programs' directories.
        Command command = Command.of(first.contains("/") ? Path.of(first).toAbsolutePath() : first)
                .withAll(words.subList(1, words.size()));
        return new Compiler(isNamed ? text.substring(0, text.indexOf('=')) : program, family, command);
    }

    Compiler with(String... flags) {
        return new Compiler(name, family, command.withAll(List.of(flags)));
    }

    Compiler named(String newName) {
        return new Compiler(newName, family, command);
    }
}
