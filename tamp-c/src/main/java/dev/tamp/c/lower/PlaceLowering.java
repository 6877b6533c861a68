package dev.tamp.c.lower;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Initializer;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Field;
import dev.tamp.c.type.LaneType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.RecordType;
import dev.tamp.ir.Access;
import dev.tamp.ir.AliasTag;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/** Finds the memory that expressions designate, and reads and writes it. An aggregate's value is its address. */
final class PlaceLowering {
    private final FunctionLowering function;
    private final Builder builder;
    private final AliasTags tags;
    private final BitFields bitFields;
    private final boolean isStrict;

    PlaceLowering(FunctionLowering function, AliasTags tags, boolean isStrict) {
        this.function = function;
        this.builder = function.builder();
        this.tags = tags;
        this.isStrict = isStrict;
        bitFields = new BitFields(builder);
    }

    /** The memory of a place, or of any other expression's aggregate value. */
    Location locate(Expr expression) {
        return switch (expression) {
            case Place.Named named ->
                whole(function.addressOf(named.entity()), named.entity().alignment(), named);
            case Place.Dereference place ->
                whole(function.value(place.pointer()), place.qualifiedType().alignment(), place);
            case Place.Member member -> member(member);
            case Place.Element element -> element(element);
            case Place.CompoundLiteral literal -> {
                function.initialize(literal.variable(), literal.initializer());
                yield whole(
                        function.addressOf(literal.variable()),
                        literal.variable().alignment(),
                        literal);
            }
            case Place.StringLiteral string ->
                whole(
                        builder.addressOf(function.module().string(string)),
                        string.type().alignment(),
                        string);
            case Expr.Load load
            when !load.place().qualifiedType().has(QualifiedType.ATOMIC)
                    && load.type().isAggregate() -> locate(load.place());
            default ->
                Location.raw(
                        spill(function.value(expression), expression.type()),
                        expression.type().alignment());
        };
    }

    private Value spill(Value value, CType type) {
        return type.isAggregate() ? value : fromBits(value, type);
    }

    private Location whole(Value address, int alignment, Place place) {
        boolean isPunned = !isStrict || mayAlias(place);
        return new Location(
                address,
                Math.max(alignment, 1),
                isVolatile(place),
                isPunned ? AliasTag.ANY : tags.of(place.type()),
                isPunned);
    }

    private Location member(Place.Member member) {
        Location base = locate(member.base());
        Location part = base.plus(builder, member.field().offset());
        boolean isPunned = base.isPunned() || mayAlias(member);
        AliasTag tag = isPunned
                ? AliasTag.ANY
                : tags.ofMember(member.type(), member.field().offset());
        return new Location(part.address(), part.alignment(), base.isVolatile() || isVolatile(member), tag, isPunned);
    }

    private Location element(Place.Element element) {
        Location base = locate(element.base());
        Value offset = builder.resize(
                function.value(element.offset()),
                builder.pointerType(),
                element.offset().type().isSigned());
        boolean isPunned =
                base.isPunned() || mayAlias(element) || element.base().type() instanceof LaneType;
        return new Location(
                builder.binary(Opcode.PTRADD, base.address(), offset),
                Math.min(base.alignment(), element.type().alignment()),
                base.isVolatile() || isVolatile(element),
                isPunned ? AliasTag.ANY : tags.of(element.type()),
                isPunned);
    }

    private static boolean isVolatile(Place place) {
        return place.qualifiedType().has(QualifiedType.VOLATILE);
    }

    private static boolean mayAlias(Place place) {
        return place.qualifiedType().has(QualifiedType.MAY_ALIAS)
                || (place.type() instanceof RecordType record && (record.isUnion() || record.mayAlias()));
    }

    static boolean isAtomic(Place place) {
        return place.qualifiedType().has(QualifiedType.ATOMIC);
    }

    Value load(Place place, Location location) {
        CType type = place.type();
        Field.Bits bits = place.bitField();
        if (bits != null) {
            return bitFields.load(location, bits, type);
        }
        if (isAtomic(place)) {
            return fromBits(builder.load(atomicType(place), location.address(), sequential(location)), type);
        }
        if (type.isAggregate()) {
            // Whoever takes the address assumes plain memory at the type's own alignment.
            return location.isVolatile() || location.alignment() < type.alignment()
                    ? copyOf(location, type)
                    : location.address();
        }
        return type.isVoid()
                ? function.nothing()
                : builder.load(type.valueType(), location.address(), location.access());
    }

    /** Stores a value, and returns what the place then holds. */
    Value store(Place place, Location location, Value value) {
        if (isAtomic(place)) {
            builder.store(location.address(), toBits(value, place.type(), atomicType(place)), sequential(location));
            return value;
        }
        return store(location, place.bitField(), place.type(), value);
    }

    Value store(Location location, Field.@Nullable Bits bits, CType type, Value value) {
        if (bits != null) {
            return bitFields.store(location, bits, type, value);
        }
        if (!type.isAggregate()) {
            builder.store(location.address(), value, location.access());
            return value;
        }
        copy(location, Location.raw(value, type.alignment()), type.size());
        return value;
    }

    void copy(Location to, Location from, long size) {
        if (size > 0) {
            int alignment = Math.min(to.alignment(), from.alignment());
            Access access =
                    new Access(alignment, to.isVolatile() || from.isVolatile(), Access.Ordering.NONE, AliasTag.ANY);
            builder.copy(to.address(), from.address(), size, access);
        }
    }

    Value copyOf(Location source, CType type) {
        Location copy = temporary(type);
        copy(copy, source, type.size());
        return copy.address();
    }

    Location temporary(CType type) {
        return Location.raw(builder.newSlot("", type.size(), type.alignment()), type.alignment());
    }

    static Access sequential(Location location) {
        return new Access(location.alignment(), location.isVolatile(), Access.Ordering.SEQUENTIAL, AliasTag.ANY);
    }

    Type atomicType(Place place) {
        long size = place.type().size();
        if (Long.bitCount(size) != 1 || size > Type.I128.size()) {
            function.module().error(place.location(), "atomic objects of " + size + " bytes are not supported");
            return Type.I8;
        }
        return Type.integerOfSize((int) size);
    }

    /** The bytes of a value of a C type as one IR value. */
    Value toBits(Value value, CType type, Type bits) {
        if (type.isAggregate()) {
            return builder.load(bits, value, Access.aligned(type.alignment()));
        }
        return value.type() == bits ? value : builder.convert(Opcode.BITCAST, bits, value);
    }

    Value fromBits(Value bits, CType type) {
        if (!type.isAggregate()) {
            return bits.type() == type.valueType() ? bits : builder.convert(Opcode.BITCAST, type.valueType(), bits);
        }
        Location copy = temporary(type);
        builder.store(copy.address(), bits, copy.access());
        return copy.address();
    }

    void initialize(Location object, Initializer initializer) {
        initializer.prelude().forEach(function::value);
        long covered = 0;
        for (Initializer.Entry entry : initializer.entries()) {
            boolean extendsIt = entry.bits() == null && entry.offset() <= covered;
            covered = extendsIt ? Math.max(covered, entry.offset() + entry.size()) : covered;
        }
        if (covered < initializer.size()) {
            builder.zero(
                    object.address(),
                    initializer.size(),
                    object.plus(builder, 0).access());
        }
        for (Initializer.Entry entry : initializer.entries()) {
            Value value = function.value(entry.value());
            Location part = entry.size() == initializer.size() && entry.bits() == null
                    ? object
                    : object.plus(builder, entry.offset());
            if (entry.value() instanceof Place.StringLiteral) {
                copy(part, Location.raw(value, 1), entry.size());
            } else {
                store(part, entry.bits(), entry.value().type(), value);
            }
        }
    }
}
