package dev.tamp.c.sema;

import dev.tamp.c.COptions;
import dev.tamp.c.ast.AddressConstant;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.ir.Opcode;
import java.util.List;

/**
 * The builtins that ask what the compiler knows of an operand, which they do not evaluate. A question that cannot be
 * answered here goes to the optimizer, unless the language needs a constant.
 */
final class QueryBuiltins {
    private static final int CLOSEST_MEMBER = 1;
    private static final int LOWER_BOUND = 2;

    private final Sema sema;

    QueryBuiltins(Sema sema) {
        this.sema = sema;
    }

    Expr isConstant(Expr value) {
        int location = value.location();
        boolean isString = AddressConstant.of(value) instanceof AddressConstant address
                && address.base() instanceof Place.StringLiteral
                && address.offset() == 0;
        boolean isKnown = isString || value instanceof Expr.Literal;
        if (isKnown || !value.type().isReal() || !canAskLater(value)) {
            return sema.constants.truth(isKnown, location);
        }
        return new Expr.Intrinsic(Opcode.IS_CONSTANT, null, List.of(value), sema.types.signedInt(), location);
    }

    /** The bytes from the pointer to the end of its object; where that is unknown, the most or the least. */
    Expr objectSize(Expr pointer, long kind, int location) {
        CType type = sema.types.size();
        long known = bytesLeft(Conversions.withoutPointerCasts(pointer), (kind & CLOSEST_MEMBER) != 0);
        if (known >= 0) {
            return Expr.Literal.of(known, type, location);
        }
        Expr unknown = Expr.Literal.of((kind & LOWER_BOUND) == 0 ? -1 : 0, type, location);
        // The optimizer knows whole objects only, whose sizes are no lower bound for a member.
        return kind != (CLOSEST_MEMBER | LOWER_BOUND) && canAskLater(pointer)
                ? new Expr.Intrinsic(Opcode.OBJECT_SIZE, null, List.of(pointer, unknown), type, location)
                : unknown;
    }

    /** Negative if the pointer is not plainly an address within a declared object. */
    private static long bytesLeft(Expr pointer, boolean withinMember) {
        if (!(pointer instanceof Expr.AddressOf address)
                || !(address.place().whole() instanceof Place.Named whole)
                || whole.entity().isWeak()) {
            return -1;
        }
        long offset = 0;
        for (Expr part = address.place(); ; ) {
            if (part instanceof Place.Member member && !withinMember) {
                if (member.type().size() == 0) {
                    return -1;
                }
                offset += member.field().offset();
                part = member.base();
            } else if (part instanceof Place.Element(Expr base, Expr.Literal index, QualifiedType _, int _)) {
                offset += index.value().low();
                part = base;
            } else {
                boolean isSized = part.type().size() > 0 && !(part instanceof Place.Element);
                return isSized ? Math.max(0, part.type().size() - offset) : -1;
            }
        }
    }

    private boolean canAskLater(Expr operand) {
        return sema.options.has(COptions.Flag.OPTIMIZE)
                && sema.inFunction()
                && !sema.constants.areRequired()
                && hasNoEffect(operand);
    }

    private static boolean hasNoEffect(Expr expression) {
        return switch (expression) {
            case Expr.Literal _, Expr.Temporary _, Place.Named _, Place.StringLiteral _ -> true;
            case Expr.Load load ->
                !load.place().qualifiedType().has(QualifiedType.VOLATILE | QualifiedType.ATOMIC)
                        && hasNoEffect(load.place());
            case Expr.AddressOf address -> hasNoEffect(address.place());
            case Place.Dereference place -> hasNoEffect(place.pointer());
            case Place.Member member -> hasNoEffect(member.base());
            case Place.Element element -> haveNoEffect(element.base(), element.offset());
            case Expr.Convert convert -> hasNoEffect(convert.operand());
            case Expr.Unary unary -> hasNoEffect(unary.operand());
            case Expr.Binary binary -> haveNoEffect(binary.left(), binary.right());
            case Expr.Compare compare -> haveNoEffect(compare.left(), compare.right());
            case Expr.Logical logical -> haveNoEffect(logical.left(), logical.right());
            case Expr.Conditional choice ->
                hasNoEffect(choice.condition()) && haveNoEffect(choice.whenTrue(), choice.whenFalse());
            case Expr.Let let -> haveNoEffect(let.value(), let.body());
            case Expr.Intrinsic query -> query.opcode().isPure();
            default -> false;
        };
    }

    private static boolean haveNoEffect(Expr first, Expr second) {
        return hasNoEffect(first) && hasNoEffect(second);
    }
}
