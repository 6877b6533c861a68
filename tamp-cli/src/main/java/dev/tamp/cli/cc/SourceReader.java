package dev.tamp.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tamp.CSource;
import dev.tamp.InvalidSourceException;
import dev.tamp.c.COptions;
import dev.tamp.c.preprocess.TextOptions;
import dev.tamp.cli.Commands;
import dev.tamp.cli.Invocation;
import dev.tamp.cli.cc.CcOptions.Stage;
import dev.tamp.cli.cc.Input.Language;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.text.IrParser;
import dev.tamp.opt.manager.Level;
import dev.tamp.toolchain.Installation;
import java.io.PrintStream;
import java.util.function.Function;

/** Turns inputs into IR or preprocessed text, printing their diagnostics and writing their rules for make. */
final class SourceReader {
    private static final TextOptions FOR_ASSEMBLER = new TextOptions(true, TextOptions.MacroDump.NONE);

    private final CcOptions options;
    private final Installation installation;
    private final Level level;
    private final Invocation invocation;
    private final PrintStream err;

    SourceReader(CcOptions options, Installation installation, Level level, Invocation invocation) {
        this.options = options;
        this.installation = installation;
        this.level = level;
        this.invocation = invocation;
        this.err = invocation.workspace().err();
    }

    IrModule translate(Input input) {
        if (input.language() != Language.IR) {
            return read(input, CSource::translate);
        }
        String text = new String(invocation.read(input.name()), UTF_8);
        return IrParser.parse(input.displayName(), text, installation.target());
    }

    byte[] preprocess(Input input) {
        TextOptions text = options.stage() == Stage.PREPROCESS ? options.text() : FOR_ASSEMBLER;
        return read(input, source -> source.preprocess(text));
    }

    /** Translates one of Tamp's own sources, with none of the user's options but the target. */
    IrModule translateResource(String name) {
        if (installation.includeDirectories().isEmpty()) {
            throw installation.missingLibc();
        }
        COptions.Builder language =
                COptions.builder(installation.target(), invocation.workspace().directory());
        installation
                .includeDirectories()
                .forEach(path -> language.includeDirectory(COptions.SearchGroup.STANDARD, path));
        byte[] content = Commands.resourceText(SourceReader.class, name).getBytes(UTF_8);
        return source(name, content, language.build()).translate().value();
    }

    private <T> T read(Input input, Function<CSource, CSource.Result<T>> reading) {
        COptions language = languageOptions(input);
        if (options.verbose()) {
            Queries.printSearchPath(language, err);
        }
        try {
            CSource.Result<T> result =
                    reading.apply(source(input.displayName(), invocation.read(input.name()), language));
            options.dependencies.write(input, result.headers(), options, invocation);
            return result.value();
        } catch (InvalidSourceException e) {
            if (installation.includeDirectories().isEmpty()) {
                err.println("tamp: note: " + installation.missingLibc().getMessage());
            }
            throw e;
        }
    }

    private COptions languageOptions(Input input) {
        COptions.Builder builder = options.language.builder(installation, level, invocation.workspace());
        switch (input.language()) {
            case PREPROCESSED_C -> builder.set(COptions.Flag.PREPROCESSED, true);
            case ASSEMBLY_TO_PREPROCESS -> builder.set(COptions.Flag.ASSEMBLER, true);
            default -> {}
        }
        return builder.build();
    }

    private CSource source(String name, byte[] content, COptions language) {
        boolean colour = options.language.usesColour(invocation);
        return new CSource(name, content, language, diagnostic -> err.print(diagnostic.render(colour)));
    }
}
