package dev.tamp.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tamp.TampException;
import dev.tamp.toolchain.Workspace;
import java.util.ArrayList;
import java.util.List;

/** Replaces each {@code @file} by the words in that file, which quotes and backslashes hold together. */
final class ResponseFiles {
    private static final int MAX_FILES = 2000;
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Workspace workspace;
    private final List<String> expanded = new ArrayList<>();
    private int filesRead;

    private ResponseFiles(Workspace workspace) {
        this.workspace = workspace;
    }

    static List<String> expand(List<String> words, Workspace workspace) {
        ResponseFiles files = new ResponseFiles(workspace);
        files.addAll(words);
        return files.expanded;
    }

    private void addAll(List<String> words) {
        for (String word : words) {
            if (!word.startsWith("@")
                    || !workspace
                            .directory()
                            .resolve(word.substring(1))
                            .toFile()
                            .isFile()) {
                expanded.add(word);
            } else if (++filesRead > MAX_FILES) {
                throw new TampException("more than " + MAX_FILES + " @files; does " + word + " name itself?");
            } else {
                addAll(split(new String(workspace.read(word.substring(1)), UTF_8).replace(BYTE_ORDER_MARK, "")));
            }
        }
    }

    private static List<String> split(String text) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            boolean separates = quote == 0 && Character.isWhitespace(next);
            if (next == '\\' && i + 1 < text.length()) {
                word.append(text.charAt(++i));
            } else if (next == quote) {
                quote = 0;
            } else if (quote == 0 && (next == '"' || next == '\'')) {
                quote = next;
            } else if (!separates) {
                word.append(next);
            } else if (inWord) {
                words.add(word.toString());
                word.setLength(0);
            }
            inWord = !separates;
        }
        if (inWord) {
            words.add(word.toString());
        }
        return words;
    }
}
