package dev.tamp.c.ast;

import dev.tamp.c.type.FloatingType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.ir.Opcode;
import org.jspecify.annotations.Nullable;

/**
 * An address that the linker can compute: {@code base + offset - subtracted}.
 *
 * @param base a static variable, function, string literal or label address; null for a plain number
 */
public record AddressConstant(@Nullable Expr base, long offset, Expr.@Nullable LabelAddress subtracted) {
    /** The value of {@code expression} as such an address, or null if it is not one. */
    public static @Nullable AddressConstant of(Expr expression) {
        return switch (expression) {
            case Expr.Literal literal ->
                literal.type() instanceof FloatingType
                        ? null
                        : new AddressConstant(null, literal.value().low(), null);
            case Expr.LabelAddress label -> new AddressConstant(label, 0, null);
            case Expr.AddressOf address -> ofPlace(address.place());
            case Expr.Convert convert -> converted(convert);
            case Expr.Binary binary -> combined(binary);
            default -> null;
        };
    }

    /** The address of {@code place}, or null if that is not constant. */
    public static @Nullable AddressConstant ofPlace(Expr place) {
        return switch (place) {
            case Place.Named named -> named.entity().hasFixedAddress() ? new AddressConstant(named, 0, null) : null;
            case Place.StringLiteral string -> new AddressConstant(string, 0, null);
            case Place.Dereference dereference -> of(dereference.pointer());
            case Place.Member member ->
                plus(ofPlace(member.base()), member.field().offset());
            case Place.Element(Expr base, Expr.Literal offset, QualifiedType _, int _) ->
                plus(ofPlace(base), offset.value().low());
            default -> null;
        };
    }

    private static @Nullable AddressConstant plus(@Nullable AddressConstant address, long bytes) {
        return address == null ? null : new AddressConstant(address.base, address.offset + bytes, address.subtracted);
    }

    /** An address must keep its width, but the distance between two labels fits any. */
    private static @Nullable AddressConstant converted(Expr.Convert convert) {
        if (!convert.type().isInteger() && !(convert.type() instanceof PointerType)) {
            return null;
        }
        AddressConstant operand = of(convert.operand());
        boolean keepsWidth = convert.type().size() == convert.operand().type().size();
        return operand != null && (keepsWidth || operand.subtracted != null) ? operand : null;
    }

    private static @Nullable AddressConstant combined(Expr.Binary binary) {
        boolean adds = binary.opcode() == Opcode.ADD || binary.opcode() == Opcode.PTRADD;
        AddressConstant right = adds || binary.opcode() == Opcode.SUB ? of(binary.right()) : null;
        AddressConstant left = right == null ? null : of(binary.left());
        if (left == null || right == null) {
            return null;
        }
        if (right.base == null) {
            return plus(left, adds ? right.offset : -right.offset);
        }
        if (adds) {
            return left.base == null ? plus(right, left.offset) : null;
        }
        boolean bothPlain = left.subtracted == null && right.subtracted == null;
        return bothPlain && left.base instanceof Expr.LabelAddress && right.base instanceof Expr.LabelAddress label
                ? new AddressConstant(left.base, left.offset - right.offset, label)
                : null;
    }

    /** Whether both addresses are offsets from one variable or function. */
    public boolean sharesBaseWith(AddressConstant other) {
        return base instanceof Place.Named mine
                && other.base instanceof Place.Named theirs
                && mine.entity() == theirs.entity();
    }

    /** Whether it is certain not to be null. */
    public boolean isNeverNull() {
        return base != null
                && subtracted == null
                && !(base instanceof Place.Named named && named.entity().isWeak());
    }
}
