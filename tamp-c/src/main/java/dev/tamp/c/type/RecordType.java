package dev.tamp.c.type;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A structure or union. Each definition is its own type, so instances are compared by identity. */
public final class RecordType implements CType {
    private final @Nullable String tag;
    private final boolean union;
    private final Map<String, Integer> indexesByName = new HashMap<>();
    private List<Field> fields = List.of();
    private long size;
    private int alignment = 1;
    private boolean complete;
    private boolean hasConstMember;
    private boolean transparent;
    private boolean mayAlias;

    public RecordType(@Nullable String tag, boolean union) {
        this.tag = tag;
        this.union = union;
    }

    void complete(List<Field> fields, long size, int alignment) {
        this.fields = List.copyOf(fields);
        this.size = size;
        this.alignment = alignment;
        this.complete = true;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            RecordType inner = field.type().type() instanceof RecordType record ? record : null;
            hasConstMember |= field.type().has(QualifiedType.CONST) || (inner != null && inner.hasConstMember);
            if (field.name() != null) {
                indexesByName.put(field.name(), i);
            } else if (inner != null) {
                for (String name : inner.memberNames()) {
                    indexesByName.put(name, i);
                }
            }
        }
    }

    /** The member called {@code name}, or the anonymous structure or union that holds it. */
    public @Nullable Field find(String name) {
        int index = indexOf(name);
        return index < 0 ? null : fields.get(index);
    }

    /** The position among the fields of what {@link #find} gives, or -1. */
    public int indexOf(String name) {
        return indexesByName.getOrDefault(name, -1);
    }

    /** The names of all members, those of anonymous structures and unions included. */
    public Set<String> memberNames() {
        return Collections.unmodifiableSet(indexesByName.keySet());
    }

    public List<Field> fields() {
        return fields;
    }

    public @Nullable String tag() {
        return tag;
    }

    public boolean isUnion() {
        return union;
    }

    public boolean hasConstMember() {
        return hasConstMember;
    }

    /** Whether a parameter of this union type accepts any member's type and is passed as the first member. */
    public boolean isTransparent() {
        return transparent;
    }

    public void makeTransparent() {
        transparent = true;
    }

    public boolean mayAlias() {
        return mayAlias;
    }

    public void allowAliasing() {
        mayAlias = true;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int alignment() {
        return alignment;
    }

    @Override
    public boolean isComplete() {
        return complete;
    }
}
