package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Initializer;
import dev.tamp.c.ast.Place;
import dev.tamp.c.lex.Token;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Compatibility;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.Field;
import dev.tamp.c.type.LaneType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out which subobject each value of an initializer goes to (C17 6.7.9). It keeps the path from the whole object
 * down to the current subobject; levels that no brace opened are left again as soon as they are full.
 */
public final class InitializerBuilder {
    /** An object whose subobjects are being filled in order. */
    private static final class Level {
        final CType type;
        final long offset;
        final boolean braced;

        /** Set where the level stands for one object as a whole: the outermost, or a scalar in braces. */
        final @Nullable Slot only;

        long index;

        /** How many elements after the current one a range designator also covers, and where its values begin. */
        long repeats;

        int repeatFrom;

        Level(CType type, long offset, boolean braced, @Nullable Slot only) {
            this.type = type;
            this.offset = offset;
            this.braced = braced;
            this.only = only;
        }
    }

    private record Slot(CType type, long offset, Field.@Nullable Bits bits) {}

    private final Sema sema;
    private final QualifiedType type;
    private final boolean constant;
    private final InitializerEntries entries;
    private final List<Level> levels = new ArrayList<>();
    private long outermostLength;
    private int ignoredBraces;

    /** If {@code constant}, every value must be known when the program is linked. */
    public InitializerBuilder(Sema sema, QualifiedType type, boolean constant) {
        this.sema = sema;
        this.type = type;
        this.constant = constant;
        this.entries = new InitializerEntries(sema, constant);
        levels.add(new Level(type.type(), 0, true, new Slot(type.type(), 0, null)));
    }

    /** The initializer of an automatic object that holds {@code value} in its first bytes. */
    static Initializer single(Sema sema, CType type, Expr value) {
        Initializer.Entry entry = new Initializer.Entry(0, value.type().size(), null, value);
        return new Initializer(type.unqualified(), type.size(), List.of(), List.of(entry));
    }

    public void openBrace(int location) {
        Slot slot = ignoredBraces > 0 ? null : nextSlot(location);
        if (slot == null) {
            ignoredBraces++;
        } else if (slot.type().isAggregate() && !(slot.type() instanceof ComplexType)) {
            entries.erase(slot.offset(), slot.type().size());
            levels.add(new Level(slot.type(), slot.offset(), true, null));
        } else {
            levels.add(new Level(slot.type(), slot.offset(), true, slot));
        }
    }

    public void closeBrace() {
        if (ignoredBraces > 0) {
            ignoredBraces--;
            return;
        }
        leaveUnbraced();
        levels.removeLast();
        advance();
    }

    public void add(Expr value) {
        if (ignoredBraces > 0) {
            return;
        }
        Level level = levels.getLast();
        if (level.only == null && level.braced && level.index == 0 && isStringFor(level.type, value)) {
            addString(new Slot(level.type, level.offset, null), (Place.StringLiteral) value);
            level.index = Long.MAX_VALUE;
            return;
        }
        for (Slot slot = nextSlot(value.location()); slot != null; slot = nextSlot(value.location())) {
            if (takesWhole(slot, value)) {
                store(slot, value);
                advance();
                return;
            }
            if (levels.size() == 1) {
                throw sema.reject(value.location(), "invalid initializer for " + TypeNames.quoted(type));
            }
            if (slot.type().size() == 0 && slot.type().isComplete()) {
                warnOfExcess(value.location());
                advance();
                return;
            }
            levels.add(new Level(slot.type(), slot.offset(), false, null));
        }
    }

    private boolean takesWhole(Slot slot, Expr value) {
        return switch (slot.type()) {
            case ArrayType array ->
                isStringFor(array, value)
                        || (value instanceof Place.Named named
                                && named.entity().name().isEmpty()
                                && Compatibility.compatibleIgnoringQualifiers(array, value.type()));
            case RecordType record -> record.equals(value.type()) || levels.size() == 1;
            case VectorType _ -> value.type() instanceof VectorType || levels.size() == 1;
            default -> true;
        };
    }

    private static boolean isStringFor(CType type, Expr value) {
        return value instanceof Place.StringLiteral
                && type instanceof ArrayType array
                && array.element().type().isInteger()
                && !array.element().type().isBool();
    }

    private void store(Slot slot, Expr value) {
        if (isStringFor(slot.type(), value)) {
            addString(slot, (Place.StringLiteral) value);
        } else if (slot.type() instanceof ArrayType && value instanceof Place literal) {
            noteLength(slot, ((ArrayType) value.type()).count());
            Expr whole = new Expr.Load(literal, value.type(), value.location());
            entries.add(new Initializer.Entry(slot.offset(), value.type().size(), null, whole), false);
        } else {
            Expr converted = sema.assignments.convert(value, slot.type(), "initialization");
            long size = slot.bits() != null
                    ? slot.bits().storageSize()
                    : slot.type().size();
            entries.add(new Initializer.Entry(slot.offset(), size, slot.bits(), converted), isRepeating());
        }
    }

    private boolean isRepeating() {
        for (int i = 0; i < levels.size(); i++) {
            if (levels.get(i).repeats > 0) {
                return true;
            }
        }
        return false;
    }

    private void addString(Slot slot, Place.StringLiteral string) {
        ArrayType array = (ArrayType) slot.type();
        long unit = string.unitType().size();
        if (array.element().type().size() != unit || array.hasVariableSize()) {
            throw sema.reject(string.location(), TypeNames.quoted(array) + " cannot be initialized from this string");
        }
        long size = string.bytes().length;
        if (!array.isComplete()) {
            checkFlexible(slot, string.location());
            noteLength(slot, size / unit);
        } else if (size - unit > array.size()) {
            sema.warn(Warning.GENERAL, string.location(), "the string is too long for " + TypeNames.quoted(array));
        }
        entries.erase(slot.offset(), array.size());
        entries.add(
                new Initializer.Entry(
                        slot.offset(), array.isComplete() ? Math.min(size, array.size()) : size, null, string),
                false);
    }

    /** Notes that an array holds at least {@code length} elements. */
    private void noteLength(Slot array, long length) {
        if (!array.type().isComplete()) {
            outermostLength = Math.max(outermostLength, length);
        }
    }

    private void checkFlexible(Slot array, int location) {
        boolean isOutermost = array.offset() == 0 && array.type().equals(type.type());
        if (!isOutermost && (!constant || !(levels.size() > 1 && endsWith(type.type(), array)))) {
            throw sema.reject(location, "a flexible array member cannot be initialized here");
        }
    }

    private static boolean endsWith(CType outermost, Slot array) {
        return outermost instanceof RecordType record
                && record.fields().stream()
                        .anyMatch(field -> field.offset() == array.offset()
                                && field.type().type().equals(array.type()));
    }

    /** The subobject that the next value goes to; null, with a warning, if the innermost braces are full. */
    private @Nullable Slot nextSlot(int location) {
        while (true) {
            Level level = levels.getLast();
            Slot slot = currentSlot(level, location);
            if (slot != null) {
                return slot;
            }
            if (level.braced) {
                warnOfExcess(location);
                return null;
            }
            levels.removeLast();
            advance();
        }
    }

    private void warnOfExcess(int location) {
        sema.warn(Warning.GENERAL, location, "excess elements in initializer");
    }

    private @Nullable Slot currentSlot(Level level, int location) {
        if (level.only != null) {
            if (!level.type.isComplete() && !(level.type instanceof ArrayType)) {
                throw sema.reject(
                        location,
                        "an object of incomplete type " + TypeNames.quoted(level.type) + " cannot be initialized");
            }
            return level.index == 0 ? level.only : null;
        }
        return switch (level.type) {
            case RecordType record -> fieldSlot(level, record);
            case ArrayType array -> elementSlot(level, array, location);
            case LaneType vector ->
                level.index < vector.lanes()
                        ? new Slot(
                                vector.element(),
                                level.offset + level.index * vector.element().size(),
                                null)
                        : null;
            default -> null;
        };
    }

    private static @Nullable Slot fieldSlot(Level level, RecordType record) {
        List<Field> fields = record.fields();
        while (level.index < fields.size() && fields.get((int) level.index).isPadding()) {
            level.index++;
        }
        if (level.index >= fields.size()) {
            return null;
        }
        Field field = fields.get((int) level.index);
        return new Slot(field.type().type(), level.offset + field.offset(), field.bits());
    }

    private @Nullable Slot elementSlot(Level level, ArrayType array, int location) {
        if (array.hasVariableSize()) {
            throw sema.reject(location, "a variable-sized object can only be initialized with '{}'");
        }
        if (level.index == Long.MAX_VALUE || (array.isComplete() && level.index >= array.count())) {
            return null;
        }
        if (!array.isComplete()) {
            Slot whole = new Slot(array, level.offset, null);
            checkFlexible(whole, location);
            noteLength(whole, level.index + level.repeats + 1);
        }
        CType element = array.element().type();
        return new Slot(element, level.offset + level.index * element.size(), null);
    }

    /** Moves past the subobject just filled, first repeating its value wherever a range designator asked. */
    private void advance() {
        for (int i = levels.size() - 1; i >= 0; i--) {
            Level level = levels.get(i);
            if (level.repeats > 0) {
                entries.repeat(
                        level.repeatFrom,
                        ((ArrayType) level.type).element().type().size(),
                        level.repeats);
                level.index += level.repeats;
                shiftInnerLevels(
                        i,
                        level.repeats
                                * ((ArrayType) level.type).element().type().size());
                level.repeats = 0;
            }
            if (level.braced) {
                break;
            }
        }
        Level level = levels.getLast();
        boolean isUnion = level.only == null && level.type instanceof RecordType record && record.isUnion();
        level.index = isUnion || level.index == Long.MAX_VALUE ? Long.MAX_VALUE : level.index + 1;
    }

    /** After a range, values go on in its last element. */
    private void shiftInnerLevels(int outer, long distance) {
        for (int i = outer + 1; i < levels.size(); i++) {
            Level old = levels.get(i);
            Level moved = new Level(old.type, old.offset + distance, old.braced, old.only);
            moved.index = old.index;
            levels.set(i, moved);
        }
    }

    private void leaveUnbraced() {
        while (!levels.getLast().braced) {
            levels.removeLast();
        }
    }

    /** The level that a designator selects within: the innermost braces for the {@code first} of a designation. */
    private Level designated(boolean first, int location) {
        if (first) {
            leaveUnbraced();
        } else {
            Slot slot = Objects.requireNonNull(currentSlot(levels.getLast(), location));
            levels.add(new Level(slot.type(), slot.offset(), false, null));
        }
        return levels.getLast();
    }

    public void designateMember(Token name, boolean first) {
        if (ignoredBraces > 0) {
            return;
        }
        Level level = designated(first, name.location());
        if (!(level.type instanceof RecordType record) || !(record.find(name.text()) instanceof Field field)) {
            throw sema.reject(name.location(), TypeNames.quoted(level.type) + " has no member named '" + name + "'");
        }
        level.index = record.indexOf(name.text());
        if (record.isUnion()) {
            entries.chooseUnionMember(level.offset, record, level.index);
        }
        if (field.name() == null) {
            designateMember(name, false);
        }
    }

    public void designateElements(long low, long high, boolean first, int location) {
        if (ignoredBraces > 0) {
            return;
        }
        Level level = designated(first, location);
        if (!(level.type instanceof ArrayType array)) {
            throw sema.reject(location, "an array index cannot designate part of " + TypeNames.quoted(level.type));
        }
        long limit = array.isComplete() ? array.count() : Integer.MAX_VALUE;
        if (low < 0 || high < low || high >= limit) {
            throw sema.reject(location, "the array index in the initializer is out of bounds");
        }
        level.index = low;
        level.repeats = high - low;
        level.repeatFrom = entries.mark();
    }

    public Initializer finish() {
        QualifiedType completed = type;
        long size = type.type().size();
        if (type.type() instanceof ArrayType array && !array.isComplete()) {
            completed = type.withType(ArrayType.of(array.element(), outermostLength));
            size = completed.type().size();
        } else if (outermostLength > 0 && type.type() instanceof RecordType record) {
            Field last = record.fields().getLast();
            long element = last.type().type() instanceof ArrayType array
                    ? array.element().type().size()
                    : 0;
            size += outermostLength * element;
        }
        return entries.finish(completed, size);
    }
}
