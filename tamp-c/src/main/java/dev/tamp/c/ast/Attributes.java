package dev.tamp.c.ast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes of a declaration, at most one of each kind: the last given, or the strictest alignment. */
public record Attributes(List<Attribute> all) {
    public static final Attributes NONE = new Attributes(List.of());

    public @Nullable Attribute get(AttributeKind kind) {
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).kind() == kind) {
                return all.get(i);
            }
        }
        return null;
    }

    public boolean has(AttributeKind kind) {
        return get(kind) != null;
    }

    public @Nullable String text(AttributeKind kind) {
        Attribute attribute = get(kind);
        return attribute == null ? null : attribute.text();
    }

    /** The alignment asked for, or zero. */
    public int alignment() {
        Attribute aligned = get(AttributeKind.ALIGNED);
        return aligned == null ? 0 : (int) aligned.number();
    }

    /** Whether an {@code optimize} attribute names this {@code -f} option. */
    public boolean turnsOn(String option) {
        String options = text(AttributeKind.OPTIMIZE);
        return options != null
                && Arrays.stream(options.split(","))
                        .anyMatch(each -> each.equals(option) || each.equals("-f" + option));
    }

    public Attributes with(Attribute added) {
        if (added.kind() == AttributeKind.ALIGNED && added.number() <= alignment()) {
            return this;
        }
        List<Attribute> merged = new ArrayList<>(all.size() + 1);
        for (Attribute attribute : all) {
            if (attribute.kind() != added.kind()) {
                merged.add(attribute);
            }
        }
        merged.add(added);
        return new Attributes(merged);
    }

    public Attributes with(Attributes added) {
        if (all.isEmpty()) {
            return added;
        }
        Attributes merged = this;
        for (int i = 0; i < added.all.size(); i++) {
            merged = merged.with(added.all.get(i));
        }
        return merged;
    }
}
