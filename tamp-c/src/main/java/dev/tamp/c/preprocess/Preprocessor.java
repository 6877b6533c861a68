package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.IdentifierTable;
import dev.tamp.c.lex.Lexer;
import dev.tamp.c.lex.PragmaToken;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.source.Diagnostics;
import dev.tamp.c.source.FatalErrorException;
import dev.tamp.c.source.Warning;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;

/**
 * Preprocesses one translation unit, either into tokens with {@link #next} or into text with {@link #writeText}. Both
 * throw {@link FatalErrorException} when they cannot go on, as after a missing header.
 */
public final class Preprocessor {
    private final Unit unit;
    private final FileStack files;
    private final MacroDefinitions definitions;
    private final MacroExpander expander;
    private boolean started;

    /** Prepares to read {@code content}, the main file, which messages and {@code __FILE__} call {@code name}. */
    public Preprocessor(
            String name, byte[] content, COptions options, FeatureQueries features, Diagnostics diagnostics) {
        IdentifierTable identifiers = new IdentifierTable(options.standard());
        unit = new Unit(
                options, features, diagnostics, identifiers, new Lexer.Factory(options, identifiers, diagnostics));
        files = new FileStack(unit, name, content);
        definitions = new MacroDefinitions(unit);
        expander = new Directives(unit, files, definitions).expander();
        if (!options.has(COptions.Flag.PREPROCESSED)) {
            for (BuiltinMacro builtin : BuiltinMacro.values()) {
                identifiers.intern(builtin.spelling).setDefinition(builtin);
            }
        }
    }

    public IdentifierTable identifiers() {
        return unit.identifiers();
    }

    /**
     * The next token; at the end, {@link TokenKind#END_OF_FILE} for ever. The pragmas {@code pack}, {@code weak},
     * {@code redefine_extname} and {@code GCC visibility} arrive as {@link PragmaToken}s.
     */
    public Token next() {
        if (!started) {
            start(Listener.NONE);
        }
        while (true) {
            Token token = expander.next();
            if (token.is(TokenKind.OTHER)) {
                reportStray(token);
            } else if (!(token instanceof PragmaToken pragma) || isForParser(pragma)) {
                return token;
            }
        }
    }

    /** Writes the whole translation unit as {@code -E} does. */
    public void writeText(OutputStream out, TextOptions options) throws IOException {
        if (started) {
            throw new IllegalStateException("the translation unit has already been read");
        }
        TextWriter writer = new TextWriter(unit, definitions, options);
        start(writer);
        writer.write(expander, out);
    }

    /** The files included so far, each once and in order, without the main file and Tamp's own headers. */
    public List<IncludedFile> includedFiles() {
        return files.includedFiles();
    }

    private void start(Listener listener) {
        started = true;
        files.start(listener);
    }

    private boolean isForParser(PragmaToken pragma) {
        String name = Pragmas.nameOf(pragma.operands());
        switch (name) {
            case "pack", "weak", "redefine_extname", "GCC visibility" -> {
                return true;
            }
            case "scalar_storage_order" ->
                unit.diagnostics().error(pragma.location(), "#pragma scalar_storage_order is not supported");
            case "message" ->
                unit.diagnostics().remark(pragma.location(), "#pragma message: " + Pragmas.message(pragma.operands()));
            case "",
                    "GCC diagnostic",
                    "GCC push_options",
                    "GCC pop_options",
                    "GCC optimize",
                    "GCC unroll",
                    "GCC ivdep" -> {}
            default ->
                unit.diagnostics().warning(Warning.UNKNOWN_PRAGMAS, pragma.location(), "ignoring #pragma " + name);
        }
        return false;
    }

    private void reportStray(Token token) {
        String text = token.text();
        int first = text.codePointAt(0);
        String message;
        if (first < 0x80 && (Character.isLetter(first) || first == '"' || first == '\'')) {
            message = "missing terminating " + text.replaceFirst("^\\w*", "").charAt(0) + " character";
        } else if (first > ' ' && first < 0x7F) {
            message = "stray '" + text + "' in program";
        } else if (first == 0xFFFD) {
            message = "stray byte in program; source files must be in UTF-8";
        } else {
            message = String.format(Locale.ROOT, "stray character U+%04X in program", first);
        }
        unit.diagnostics().error(token.location(), message);
    }
}
