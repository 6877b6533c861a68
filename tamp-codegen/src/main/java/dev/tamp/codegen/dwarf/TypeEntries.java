package dev.tamp.codegen.dwarf;

import dev.tamp.codegen.dwarf.Entries.Entry;
import dev.tamp.ir.Slot;
import dev.tamp.ir.debug.DebugType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Writes an entry for each type that was referred to, once and in the order of first use. */
final class TypeEntries {
    private final Entries entries;
    private final int pointerSize;
    private final Map<Slot, Expression> slots;
    private final Map<DebugType, String> labels = new HashMap<>();
    private final Deque<DebugType> pending = new ArrayDeque<>();

    TypeEntries(Entries entries, int pointerSize, Map<Slot, Expression> slots) {
        this.entries = entries;
        this.pointerSize = pointerSize;
        this.slots = slots;
    }

    /** Starts an entry that has a type. */
    Entry typed(Tag tag, DebugType type) {
        Entry entry = entries.entry(tag);
        if (type instanceof DebugType.Nothing) {
            return entry;
        }
        return entry.reference(Attribute.TYPE, labels.computeIfAbsent(type, _ -> {
            pending.add(type);
            return entries.newLabel();
        }));
    }

    void writeAll() {
        while (!pending.isEmpty()) {
            DebugType type = pending.remove();
            entries.place(Objects.requireNonNull(labels.get(type)));
            write(type);
        }
    }

    private void write(DebugType type) {
        switch (type) {
            case DebugType.Nothing _ -> throw new IllegalStateException("nothing refers to void");
            case DebugType.Basic basic ->
                entries.entry(Tag.BASE_TYPE)
                        .name(basic.name())
                        .unsigned(Attribute.ENCODING, codeOf(basic.encoding()))
                        .unsigned(Attribute.BYTE_SIZE, basic.size())
                        .write();
            case DebugType.Pointer(DebugType target) ->
                typed(Tag.POINTER_TYPE, target)
                        .unsigned(Attribute.BYTE_SIZE, pointerSize)
                        .write();
            case DebugType.Qualified(DebugType.Qualifier qualifier, DebugType plain) ->
                typed(tagOf(qualifier), plain).write();
            case DebugType.Named(String name, DebugType meaning) ->
                typed(Tag.TYPEDEF, meaning).name(name).write();
            case DebugType.Array(DebugType element, DebugType.Length length) ->
                array(typed(Tag.ARRAY_TYPE, element), length);
            case DebugType.Vector(DebugType element, int lanes) ->
                array(typed(Tag.ARRAY_TYPE, element).flag(Attribute.GNU_VECTOR, true), new DebugType.Fixed(lanes));
            case DebugType.Enumeration enumeration -> enumeration(enumeration);
            case DebugType.Routine routine -> routine(routine);
            case DebugType.Composite composite -> composite(composite);
        }
    }

    private static int codeOf(DebugType.Encoding encoding) {
        return switch (encoding) {
            case BOOLEAN -> 2;
            case COMPLEX_FLOAT -> 3;
            case FLOAT -> 4;
            case SIGNED -> 5;
            case SIGNED_CHARACTER -> 6;
            case UNSIGNED -> 7;
            case UNSIGNED_CHARACTER -> 8;
        };
    }

    private static Tag tagOf(DebugType.Qualifier qualifier) {
        return switch (qualifier) {
            case CONST -> Tag.CONST_TYPE;
            case VOLATILE -> Tag.VOLATILE_TYPE;
            case RESTRICT -> Tag.RESTRICT_TYPE;
            case ATOMIC -> Tag.ATOMIC_TYPE;
        };
    }

    private void array(Entry array, DebugType.Length length) {
        array.open();
        Entry bounds =
                typed(Tag.SUBRANGE_TYPE, new DebugType.Basic("sizetype", DebugType.Encoding.UNSIGNED, pointerSize));
        if (length instanceof DebugType.Fixed(long count)) {
            bounds.unsigned(Attribute.COUNT, count);
        } else if (length instanceof DebugType.Stored(Slot slot) && slots.get(slot) instanceof Expression place) {
            bounds.expression(Attribute.COUNT, place.loaded());
        }
        bounds.write();
        entries.close();
    }

    private void enumeration(DebugType.Enumeration type) {
        typed(Tag.ENUMERATION_TYPE, type.underlying())
                .name(type.name())
                .unsigned(Attribute.BYTE_SIZE, type.underlying().size())
                .open();
        for (DebugType.Enumerator enumerator : type.enumerators()) {
            Entry entry = entries.entry(Tag.ENUMERATOR).name(enumerator.name());
            long value = enumerator.value().longValue();
            if (enumerator.value().signum() < 0) {
                entry.signed(Attribute.CONSTANT_VALUE, value).write();
            } else {
                entry.unsigned(Attribute.CONSTANT_VALUE, value).write();
            }
        }
        entries.close();
    }

    private void routine(DebugType.Routine type) {
        typed(Tag.SUBROUTINE_TYPE, type.result())
                .flag(Attribute.PROTOTYPED, type.hasPrototype())
                .open();
        type.parameters()
                .forEach(parameter -> typed(Tag.FORMAL_PARAMETER, parameter).write());
        if (type.isVariadic() || !type.hasPrototype()) {
            entries.entry(Tag.UNSPECIFIED_PARAMETERS).write();
        }
        entries.close();
    }

    private void composite(DebugType.Composite type) {
        Entry whole = entries.entry(type.isUnion() ? Tag.UNION_TYPE : Tag.STRUCTURE_TYPE)
                .name(type.name());
        if (type.size() == DebugType.Composite.INCOMPLETE) {
            whole.flag(Attribute.DECLARATION, true).write();
            return;
        }
        whole.unsigned(Attribute.BYTE_SIZE, type.size()).open();
        for (DebugType.Member member : type.members()) {
            Entry entry = typed(Tag.MEMBER, member.type()).name(member.name());
            if (member.bitWidth() == 0) {
                entry.unsigned(Attribute.MEMBER_LOCATION, member.bitOffset() / Byte.SIZE);
            } else {
                entry.unsigned(Attribute.BIT_SIZE, member.bitWidth())
                        .unsigned(Attribute.BIT_OFFSET, member.bitOffset());
            }
            entry.write();
        }
        entries.close();
    }
}
