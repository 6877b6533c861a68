package dev.tamp.c.sema;

import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.RecordLayout;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.TypeNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks the members of one structure or union. */
public final class RecordBuilder {
    /** Layout counts bits in a {@code long}. */
    private static final long LARGEST_RECORD = 1L << 59;

    private final Sema sema;
    private final RecordType record;
    private final int location;
    private final List<RecordLayout.Member> members = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private long memberBytes;

    public RecordBuilder(Sema sema, RecordType record, int location) {
        this.sema = sema;
        this.record = record;
        this.location = location;
    }

    /** A declaration without a declarator declares a member only if it defines an untagged structure or union. */
    public void addAnonymous(Specifiers specifiers) {
        if (specifiers.type().type() instanceof RecordType inner && inner.tag() == null) {
            new TreeSet<>(inner.memberNames()).forEach(name -> claim(name, specifiers.location()));
            add(specifiers, new Declarator(null, List.of(), Attributes.NONE, specifiers.location()), null);
        } else {
            sema.warn(Warning.GENERAL, specifiers.location(), "declaration does not declare anything");
        }
    }

    public void add(Specifiers specifiers, Declarator declarator, @Nullable Expr width) {
        QualifiedType type = sema.typeBuilder.declaredType(specifiers, declarator);
        String name = declarator.name() == null ? null : declarator.name().name();
        int where = declarator.location();
        check(type.type(), name == null ? "the member" : "member '" + name + "'", where);
        if (specifiers.storage() != Specifiers.Storage.NONE) {
            sema.error(specifiers.location(), "a member cannot have a storage class");
        }
        if (name != null) {
            claim(name, where);
        }
        Attributes attributes = specifiers.attributes().with(declarator.attributes());
        int bits = width == null ? RecordLayout.NOT_A_BIT_FIELD : width(type, width, name != null);
        members.add(new RecordLayout.Member(
                name, type, bits, attributes.alignment(), attributes.has(AttributeKind.PACKED)));
    }

    private void check(CType type, String member, int where) {
        if (type instanceof FunctionType) {
            throw sema.reject(where, member + " is declared as a function");
        }
        if (type.hasVariableSize()) {
            throw sema.reject(where, member + " has a variable size, which is not supported");
        }
        if (!type.isComplete() && !(type instanceof ArrayType)) {
            throw sema.reject(where, member + " has incomplete type " + TypeNames.quoted(type));
        }
        if (!members.isEmpty() && !members.getLast().type().type().isComplete() && !record.isUnion()) {
            sema.error(where, "a flexible array member must be the last member");
        }
        if (type.size() > Math.min(LARGEST_RECORD, sema.types.largestObject()) - memberBytes) {
            throw sema.reject(where, "type " + TypeNames.quoted(record) + " is too large");
        }
        memberBytes += record.isUnion() ? 0 : type.size();
    }

    private void claim(String name, int where) {
        if (!names.add(name)) {
            sema.error(where, "duplicate member '" + name + "'");
        }
    }

    private int width(QualifiedType type, Expr width, boolean named) {
        long bits = sema.constants.small(width);
        if (!type.type().isInteger() || type.has(QualifiedType.ATOMIC)) {
            throw sema.reject(width.location(), "a bit-field cannot have type " + TypeNames.quoted(type));
        }
        if (bits < 0 || bits > Conversions.integer(type.type()).width()) {
            throw sema.reject(width.location(), "the width of a bit-field is negative or exceeds its type");
        }
        if (bits == 0 && named) {
            throw sema.reject(width.location(), "a bit-field of zero width cannot have a name");
        }
        return (int) bits;
    }

    /** Completes the type; {@code packing} is the limit that {@code #pragma pack} sets. */
    public void finish(Attributes attributes, int packing) {
        if (record.isComplete()) {
            throw sema.reject(location, "nested redefinition of " + TypeNames.quoted(record));
        }
        sema.types.layOut(
                record,
                members,
                new RecordLayout.Request(attributes.has(AttributeKind.PACKED), packing, attributes.alignment()));
        if (attributes.has(AttributeKind.MAY_ALIAS)) {
            record.allowAliasing();
        }
        sema.typeBuilder.applyTransparency(record, attributes);
    }
}
