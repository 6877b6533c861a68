package dev.tamp.c;

import dev.tamp.c.ast.TranslationUnit;
import dev.tamp.c.lower.ModuleLowering;
import dev.tamp.c.parse.Parser;
import dev.tamp.c.parse.SpecialFormParser;
import dev.tamp.c.preprocess.FeatureQueries;
import dev.tamp.c.preprocess.Preprocessor;
import dev.tamp.c.sema.Builtins;
import dev.tamp.c.sema.KnownAttributes;
import dev.tamp.c.sema.Sema;
import dev.tamp.c.source.Diagnostics;
import dev.tamp.ir.IrModule;
import org.jspecify.annotations.Nullable;

/** Translates C into IR. */
public final class CFrontEnd {
    /** What {@code __has_attribute} and {@code __has_builtin} answer. */
    public static final FeatureQueries FEATURES = new FeatureQueries() {
        @Override
        public boolean hasAttribute(String name) {
            return KnownAttributes.kindOf(name) != null || KnownAttributes.isHint(name);
        }

        @Override
        public boolean hasBuiltin(String name) {
            return Builtins.exists(name) || SpecialFormParser.NAMES.contains(name);
        }
    };

    private CFrontEnd() {}

    /** The module of what the preprocessor gives; null if there were errors. It needs a deep stack. */
    public static @Nullable IrModule translate(
            String name, Preprocessor source, COptions options, Diagnostics diagnostics) {
        TranslationUnit unit = new Parser(source, new Sema(options, source.identifiers(), diagnostics)).parse();
        IrModule module = diagnostics.hasErrors() ? null : ModuleLowering.lower(name, unit, options, diagnostics);
        return diagnostics.hasErrors() ? null : module;
    }
}
