package dev.tamp.c.sema;

import dev.tamp.c.ast.Declared;
import dev.tamp.c.ast.Entity;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.lex.Identifier;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The nested scopes. Each identifier points to its innermost declaration, so a lookup costs nothing. */
public final class Scopes {
    /** The declarations of a scope that has been left and may be entered again. */
    public static final class Suspended {
        private final List<Entry> entries;

        private Suspended(List<Entry> entries) {
            this.entries = entries;
        }
    }

    /** An ordinary identifier's meaning, or else a tag's. */
    private record Entry(
            Identifier name,
            @Nullable Declared declared,
            @Nullable CType tagged,
            int depth,
            @Nullable Entry hidden) implements Identifier.Binding {}

    private final Sema sema;
    private final List<Entry> entries = new ArrayList<>();
    private int depth;

    Scopes(Sema sema) {
        this.sema = sema;
    }

    public int depth() {
        return depth;
    }

    public boolean atFileScope() {
        return depth == 0;
    }

    public void enter() {
        depth++;
    }

    /** Leaves a block, and warns of its unused variables. */
    public void leave() {
        depth--;
        int start = firstEntryInside(depth);
        for (int i = start; i < entries.size(); i++) {
            if (entries.get(i).declared() instanceof Variable variable && variable.linkage() == Entity.Linkage.NONE) {
                sema.entities.warnIfUnused(variable, Warning.UNUSED_VARIABLE, "variable");
            }
        }
        leaveTo(depth);
    }

    /** Leaves every scope inside the one at {@code outerDepth}. */
    public void leaveTo(int outerDepth) {
        depth = outerDepth;
        while (!entries.isEmpty() && entries.getLast().depth() > depth) {
            Entry entry = entries.removeLast();
            if (entry.declared() != null) {
                entry.name().setBinding(entry.hidden());
            } else {
                entry.name().setTagBinding(entry.hidden());
            }
        }
    }

    private int firstEntryInside(int outerDepth) {
        int start = entries.size();
        while (start > 0 && entries.get(start - 1).depth() > outerDepth) {
            start--;
        }
        return start;
    }

    /** Leaves a parameter list's scope. */
    public Suspended suspend() {
        Suspended scope = new Suspended(List.copyOf(entries.subList(firstEntryInside(depth - 1), entries.size())));
        leaveTo(depth - 1);
        return scope;
    }

    void resume(Suspended scope) {
        enter();
        for (Entry entry : scope.entries) {
            if (entry.declared() != null) {
                declare(entry.name(), entry.declared());
            } else {
                declareTag(entry.name(), Objects.requireNonNull(entry.tagged()));
            }
        }
    }

    public @Nullable Declared lookup(Identifier name) {
        return name.binding() instanceof Entry entry ? entry.declared() : null;
    }

    /** The declaration of {@code name} in the innermost scope only. */
    @Nullable
    Declared lookupHere(Identifier name) {
        return name.binding() instanceof Entry entry && entry.depth() == depth ? entry.declared() : null;
    }

    void declare(Identifier name, Declared declared) {
        Entry entry = new Entry(name, declared, null, depth, (Entry) name.binding());
        entries.add(entry);
        name.setBinding(entry);
    }

    /** Declares a name that the innermost scope must not have yet. */
    void declareNew(Identifier name, Declared declared) {
        Declared previous = lookupHere(name);
        if (previous != null) {
            throw sema.conflict(declared.location(), "redeclaration of '" + name + "'", previous.location());
        }
        declare(name, declared);
    }

    @Nullable
    CType lookupTag(Identifier tag, boolean hereOnly) {
        return tag.tagBinding() instanceof Entry entry && (!hereOnly || entry.depth() == depth) ? entry.tagged() : null;
    }

    void declareTag(Identifier tag, CType type) {
        Entry entry = new Entry(tag, null, type, depth, (Entry) tag.tagBinding());
        entries.add(entry);
        tag.setTagBinding(entry);
    }
}
