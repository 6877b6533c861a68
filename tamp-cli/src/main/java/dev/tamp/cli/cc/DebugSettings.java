package dev.tamp.cli.cc;

import dev.tamp.TampException;
import dev.tamp.c.COptions.Flag;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.debug.DebugUnit;
import dev.tamp.ir.debug.PathMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The options that ask for debug information, and those that keep a build's paths out of its output. */
final class DebugSettings {
    private static final int LINES_ONLY = 1;
    private static final int USUAL = 2;
    private static final int HIGHEST = 3;

    /** These choose among encodings, of which Tamp has one. */
    private static final String WITHOUT_EFFECT = """
            -gcolumn-info -gno-column-info -gstrict-dwarf -gno-strict-dwarf -grecord-gcc-switches \
            -gno-record-gcc-switches -gdwarf32 -gz -gz=none -gz=zlib -gsplit-dwarf -gno-split-dwarf \
            -gpubnames -ggnu-pubnames""";

    private final LanguageSettings language;
    private int level;
    private PathMap paths = PathMap.NONE;

    DebugSettings(OptionTable table, LanguageSettings language) {
        this.language = language;
        table.flag(
                "-g -ggdb -gdwarf -gdwarf-2 -gdwarf-3 -gdwarf-4 -gdwarf-5", () -> chooseLevel(Math.max(level, USUAL)));
        for (int number = 0; number <= HIGHEST; number++) {
            int chosen = number;
            table.flag("-g" + number + " -ggdb" + number, () -> chooseLevel(chosen));
        }
        table.flag(WITHOUT_EFFECT, () -> {});
        table.joined("-fdebug-prefix-map=", text -> paths = paths.with(rule(text)));
        table.joined("-fmacro-prefix-map=", text -> language.mapMacroPaths(rule(text)));
        table.joined("-ffile-prefix-map=", text -> {
            paths = paths.with(rule(text));
            language.mapMacroPaths(rule(text));
        });
    }

    private void chooseLevel(int chosen) {
        level = chosen;
        language.set(Flag.DEBUG_INFO, level > LINES_ONLY);
    }

    private static PathMap.Rule rule(String text) {
        int equals = text.lastIndexOf('=');
        if (equals < 0) {
            throw new TampException("a prefix map is written OLD=NEW, not '" + text + "'");
        }
        return new PathMap.Rule(text.substring(0, equals), text.substring(equals + 1));
    }

    /** Asks for what the options want, keeping what the front end has described. */
    void applyTo(IrModule module, Path directory) {
        if (level > 0) {
            DebugUnit described = module.debugUnit();
            module.setDebugUnit(
                    new DebugUnit(directory.toString(), paths, described == null ? List.of() : described.globals()));
        }
    }

    /** What makes the assembler describe the lines of hand-written assembly. */
    List<String> forAssemblySource() {
        List<String> arguments = new ArrayList<>();
        if (level > 0) {
            arguments.add("--gdwarf-4");
            for (PathMap.Rule rule : paths.rules()) {
                arguments.add("--debug-prefix-map=" + rule.prefix() + "=" + rule.replacement());
            }
        }
        return arguments;
    }
}
