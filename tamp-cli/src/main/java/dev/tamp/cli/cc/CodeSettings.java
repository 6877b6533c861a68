package dev.tamp.cli.cc;

import dev.tamp.c.COptions.Flag;

/** The options that shape the generated code. */
final class CodeSettings {
    private boolean unwindTables = true;
    private boolean functionSections;
    private boolean dataSections;
    private boolean framePointer;

    CodeSettings(OptionTable table, LanguageSettings language) {
        table.toggle("-fpic -fPIC", on -> {
            language.set(Flag.PIC, on);
            language.set(Flag.PIE, false);
        });
        table.toggle("-fpie -fPIE", on -> {
            language.set(Flag.PIC, on);
            language.set(Flag.PIE, on);
        });
        table.toggle("-funwind-tables -fasynchronous-unwind-tables", on -> unwindTables = on);
        table.toggle("-ffunction-sections", on -> functionSections = on);
        table.toggle("-fdata-sections", on -> dataSections = on);
        table.toggle("-fomit-frame-pointer", on -> framePointer = !on);
        table.joined("-g", _ -> {});
        table.flag("-fno-stack-protector", () -> {});
        table.joined("-fstack-protector", kind -> {
            throw OptionTable.unsupported("-fstack-protector" + kind);
        });
    }
}
