package dev.tamp.opt.manager;

import dev.tamp.ir.IrModule;

/** What a running pass may see beyond its unit. */
public final class PassContext extends Facts {
    private final PassManager manager;
    private final Pass<?> pass;

    PassContext(PassManager manager, Pass<?> pass, AnalysisCache cache) {
        super(cache, pass.name(), pass.required());
        this.manager = manager;
        this.pass = pass;
    }

    /** The module. Other threads work on it too, so a pass over functions must leave its symbols alone. */
    public IrModule module() {
        return manager.module();
    }

    public PassOptions options() {
        return manager.options();
    }

    public Level level() {
        return options().level();
    }

    /** Whether one of this pass's variants applies and is not switched off. */
    public boolean isOn(Variant variant) {
        for (Variant declared : pass.variants()) {
            if (declared.name().equals(variant.name())) {
                return manager.applies(variant.applicability())
                        && !options().disabled().contains(variant.name());
            }
        }
        throw new IllegalStateException(pass + " asks for the variant " + variant.name() + " without declaring it");
    }
}
