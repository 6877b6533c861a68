package dev.tamp.c.sema;

import dev.tamp.c.ast.Attribute;
import dev.tamp.c.ast.Attributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the pragmas so far have asked of later declarations. */
public final class Pragmas {
    private record SavedPacking(@Nullable String name, int limit) {}

    private final Deque<SavedPacking> savedPacking = new ArrayDeque<>();
    private final Deque<String> visibilities = new ArrayDeque<>();
    private final Map<String, Attributes> annotations = new LinkedHashMap<>();
    private int packing;

    /** The limit on the alignment of members, or zero. */
    public int packing() {
        return packing;
    }

    public void setPacking(int limit) {
        packing = limit;
    }

    public void pushPacking(@Nullable String name) {
        savedPacking.push(new SavedPacking(name, packing));
    }

    /** Goes back to before the last push, or the last with this name. Returns whether there was one. */
    public boolean popPacking(@Nullable String name) {
        while (!savedPacking.isEmpty()) {
            SavedPacking saved = savedPacking.pop();
            packing = saved.limit();
            if (name == null || name.equals(saved.name())) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether {@code name} is a visibility. */
    public boolean pushVisibility(String name) {
        return KnownAttributes.isVisibility(name) && visibilities.offerFirst(name);
    }

    /** Returns whether there was one to pop. */
    public boolean popVisibility() {
        return visibilities.poll() != null;
    }

    @Nullable
    String visibility() {
        return visibilities.peek();
    }

    /** Gives an attribute to the external symbol {@code name}, whether or not it has been declared yet. */
    public void annotate(String name, Attribute attribute) {
        annotations.put(name, annotations.getOrDefault(name, Attributes.NONE).with(attribute));
    }

    Map<String, Attributes> annotations() {
        return annotations;
    }
}
