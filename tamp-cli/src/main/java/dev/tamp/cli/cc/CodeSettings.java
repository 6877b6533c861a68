package dev.tamp.cli.cc;

import dev.tamp.c.COptions.Flag;
import dev.tamp.codegen.CodegenOptions;
import dev.tamp.codegen.CodegenOptions.Feature;

/** The options that shape the generated code. */
final class CodeSettings {
    private CodegenOptions options = CodegenOptions.DEFAULT;

    CodeSettings(OptionTable table, LanguageSettings language) {
        table.toggle("-fpic -fPIC", on -> {
            set(Feature.POSITION_INDEPENDENT, on);
            language.set(Flag.PIC, on);
            language.set(Flag.PIE, false);
        });
        table.toggle("-fpie -fPIE", on -> {
            set(Feature.POSITION_INDEPENDENT, on);
            language.set(Flag.PIC, on);
            language.set(Flag.PIE, on);
        });
        table.toggle("-funwind-tables -fasynchronous-unwind-tables", on -> set(Feature.UNWIND_TABLES, on));
        table.toggle("-ffunction-sections", on -> set(Feature.FUNCTION_SECTIONS, on));
        table.toggle("-fdata-sections", on -> set(Feature.DATA_SECTIONS, on));
        table.toggle("-fomit-frame-pointer", on -> set(Feature.FRAME_POINTER, !on));
        table.toggle("-mred-zone", on -> set(Feature.NO_RED_ZONE, !on));
        table.joined("-g", _ -> {});
        table.flag("-fno-stack-protector", () -> {});
        table.joined("-fstack-protector", kind -> {
            throw OptionTable.unsupported("-fstack-protector" + kind);
        });
    }

    private void set(Feature feature, boolean on) {
        options = options.with(feature, on);
    }

    CodegenOptions options() {
        return options;
    }
}
