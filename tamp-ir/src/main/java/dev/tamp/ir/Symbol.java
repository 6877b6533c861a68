package dev.tamp.ir;

import org.jspecify.annotations.Nullable;

/** Something with an address that the linker knows. Symbols are compared by identity. */
public abstract sealed class Symbol implements Detail permits Alias, Function, Global, Label {
    /** Who can refer to a symbol, and which definition they get. */
    public enum Linkage {
        EXTERNAL,
        /** Another module's definition wins; if there is none at all, the address is null. */
        WEAK,
        /** A zeroed variable that the linker merges with others of its name. */
        COMMON,
        /** The body here serves only for inlining; another module defines the symbol. */
        INLINE_ONLY,
        INTERNAL,
        /** Internal, absent from the symbol table, and free to share its address with an equal constant. */
        PRIVATE
    }

    /** ELF's visibilities. */
    public enum Visibility {
        DEFAULT,
        HIDDEN,
        PROTECTED
    }

    private String name;
    private Linkage linkage;
    private Visibility visibility = Visibility.DEFAULT;
    private @Nullable String section;
    private int alignment = 1;
    private boolean retained;

    Symbol(String name, Linkage linkage) {
        this.name = name;
        this.linkage = linkage;
    }

    /** Whether this module holds its contents. */
    public abstract boolean isDefined();

    public String name() {
        return name;
    }

    void setName(String name) {
        this.name = name;
    }

    public Linkage linkage() {
        return linkage;
    }

    public void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    /** Whether other modules cannot name it. */
    public boolean isLocal() {
        return linkage == Linkage.INTERNAL || linkage == Linkage.PRIVATE;
    }

    public Visibility visibility() {
        return visibility;
    }

    public void setVisibility(Visibility visibility) {
        this.visibility = visibility;
    }

    /** The section that the program asked for, if any. */
    public @Nullable String section() {
        return section;
    }

    public void setSection(@Nullable String section) {
        this.section = section;
    }

    public int alignment() {
        return alignment;
    }

    public void setAlignment(int alignment) {
        this.alignment = alignment;
    }

    /** Whether it must be emitted, and keep its contract, even though nothing in the IR refers to it. */
    public boolean isRetained() {
        return retained;
    }

    public void setRetained(boolean retained) {
        this.retained = retained;
    }

    public boolean isThreadLocal() {
        return false;
    }

    @Override
    public String toString() {
        return name;
    }
}
