package dev.tamp.c.lower;

import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.EnumType;
import dev.tamp.c.type.Field;
import dev.tamp.c.type.FloatingType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.VectorType;
import dev.tamp.c.type.VoidType;
import dev.tamp.ir.debug.DebugType;
import dev.tamp.ir.debug.DebugType.Encoding;
import dev.tamp.ir.debug.DebugType.Qualifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Function;

/** Describes C's types for a debugger. */
final class DebugTypes {
    private final Function<ArrayType.Computed, DebugType.Length> lengths;
    private final IdentityHashMap<CType, DebugType> tagged = new IdentityHashMap<>();
    private final IdentityHashMap<QualifiedType.Name, DebugType> named = new IdentityHashMap<>();
    private final Deque<RecordType> withoutMembers = new ArrayDeque<>();

    DebugTypes(Function<ArrayType.Computed, DebugType.Length> lengths) {
        this.lengths = lengths;
    }

    DebugType of(QualifiedType type) {
        QualifiedType.Name name = type.name();
        DebugType result = name == null ? of(type.type()) : of(name);
        int added = type.qualifiers() & ~(name == null ? 0 : name.meaning().qualifiers());
        for (Qualifier qualifier : Qualifier.values()) {
            if ((added & bitOf(qualifier)) != 0) {
                result = new DebugType.Qualified(qualifier, result);
            }
        }
        return result;
    }

    private static int bitOf(Qualifier qualifier) {
        return switch (qualifier) {
            case CONST -> QualifiedType.CONST;
            case VOLATILE -> QualifiedType.VOLATILE;
            case RESTRICT -> QualifiedType.RESTRICT;
            case ATOMIC -> QualifiedType.ATOMIC;
        };
    }

    private DebugType of(QualifiedType.Name name) {
        DebugType known = named.get(name);
        if (known == null) {
            known = new DebugType.Named(name.text(), of(name.meaning()));
            named.put(name, known);
        }
        return known;
    }

    DebugType.Routine of(FunctionType type) {
        return new DebugType.Routine(
                of(type.result()),
                type.parameters().stream().map(this::of).toList(),
                type.isVariadic(),
                type.hasPrototype());
    }

    private DebugType of(CType type) {
        return switch (type) {
            case VoidType _ -> DebugType.VOID;
            case IntegerType integer -> basic(integer);
            case FloatingType floating -> new DebugType.Basic(floating.name(), Encoding.FLOAT, floating.size());
            case ComplexType(FloatingType part) ->
                new DebugType.Basic("complex " + part.name(), Encoding.COMPLEX_FLOAT, type.size());
            case ComplexType(CType part) -> new DebugType.Vector(of(part), 2);
            case VectorType vector -> new DebugType.Vector(of(vector.element()), vector.lanes());
            case PointerType pointer -> new DebugType.Pointer(of(pointer.pointee()));
            case ArrayType array -> new DebugType.Array(of(array.element()), lengthOf(array));
            case FunctionType function -> of(function);
            case EnumType enumeration -> tagged.computeIfAbsent(type, _ -> enumeration(enumeration));
            case RecordType record -> tagged.computeIfAbsent(type, _ -> composite(record));
        };
    }

    private static DebugType.Basic basic(IntegerType type) {
        Encoding encoding = switch (type.rank()) {
            case BOOL -> Encoding.BOOLEAN;
            case CHAR -> type.isSigned() ? Encoding.SIGNED_CHARACTER : Encoding.UNSIGNED_CHARACTER;
            default -> type.isSigned() ? Encoding.SIGNED : Encoding.UNSIGNED;
        };
        return new DebugType.Basic(type.name(), encoding, type.size());
    }

    private DebugType.Length lengthOf(ArrayType array) {
        return switch (array.length()) {
            case ArrayType.Fixed(long count) -> new DebugType.Fixed(count);
            case ArrayType.Unknown _ -> new DebugType.Unknown();
            case ArrayType.Computed computed -> lengths.apply(computed);
        };
    }

    private static DebugType enumeration(EnumType type) {
        return new DebugType.Enumeration(
                Objects.toString(type.tag(), ""),
                basic(type.underlying()),
                type.members().stream()
                        .map(member -> new DebugType.Enumerator(member.name(), member.value()))
                        .toList());
    }

    private DebugType composite(RecordType type) {
        withoutMembers.add(type);
        long size = type.isComplete() ? type.size() : DebugType.Composite.INCOMPLETE;
        return new DebugType.Composite(Objects.toString(type.tag(), ""), type.isUnion(), size);
    }

    /** Gives structures their members, which had to wait because they may lead back to the structure. */
    void finish() {
        while (!withoutMembers.isEmpty()) {
            RecordType record = withoutMembers.remove();
            DebugType.Composite composite = (DebugType.Composite) of(record);
            for (Field field : record.fields()) {
                if (!field.isPadding()) {
                    composite.members().add(member(field));
                }
            }
        }
    }

    private DebugType.Member member(Field field) {
        Field.Bits bits = field.bits();
        return new DebugType.Member(
                Objects.toString(field.name(), ""),
                of(field.type()),
                field.offset() * Byte.SIZE + (bits == null ? 0 : bits.first()),
                bits == null ? 0 : bits.width());
    }
}
