package dev.tamp.ir;

/** A second name for a function or variable of the same module. */
public final class Alias extends Symbol {
    private final Symbol target;

    public Alias(String name, Linkage linkage, Symbol target) {
        super(name, linkage);
        this.target = target;
    }

    public Symbol target() {
        return target;
    }

    @Override
    public boolean isDefined() {
        return true;
    }

    @Override
    public boolean isThreadLocal() {
        return target.isThreadLocal();
    }
}
