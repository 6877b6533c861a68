package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.EnumType;
import dev.tamp.c.type.Field;
import dev.tamp.c.type.FloatingType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VectorType;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.ir.eval.Outcome;
import dev.tamp.ir.eval.SoftFloat;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The conversions that need no permission: from a place to its value, promotions, and between scalars (C17 6.3). */
public final class Conversions {
    private final Sema sema;

    Conversions(Sema sema) {
        this.sema = sema;
    }

    /** What an expression gives where a value is wanted. */
    public Expr value(Expr expression) {
        if (!(expression instanceof Place place)) {
            return expression;
        }
        if (place.type() instanceof ArrayType array) {
            return sema.places.address(place, sema.types.pointerTo(array.element()), place.location());
        }
        if (place.type() instanceof FunctionType function) {
            return sema.places.address(place, sema.types.pointerTo(function), place.location());
        }
        if (!place.type().isComplete() && !place.type().isVoid()) {
            throw sema.reject(place.location(), "the value has incomplete type " + TypeNames.quoted(place.type()));
        }
        Expr known = sema.constants.read(place);
        return known != null ? known : new Expr.Load(place, place.type(), place.location());
    }

    Expr promoted(Expr expression) {
        Expr value = value(expression);
        return convert(value, promotedType(value));
    }

    /** The type of a value or place after the integer promotions. */
    CType promotedType(Expr value) {
        Field.Bits bits = bitFieldOf(value);
        if (bits != null && bits.width() <= Integer.SIZE) {
            return bits.width() < Integer.SIZE || value.type().isSigned()
                    ? sema.types.signedInt()
                    : sema.types.unsignedInt();
        }
        return promotedType(value.type());
    }

    private static Field.@Nullable Bits bitFieldOf(Expr value) {
        return switch (value) {
            case Expr.Load load -> load.place().bitField();
            case Place place -> place.bitField();
            case Expr.Assign assign -> assign.target().bitField();
            case Expr.Update update -> update.target().bitField();
            case Expr.Sequence sequence -> bitFieldOf(sequence.second());
            case Expr.Let let -> bitFieldOf(let.body());
            default -> null;
        };
    }

    private CType promotedType(CType type) {
        CType plain = type instanceof EnumType enumeration ? enumeration.underlying() : type;
        return plain.isInteger() && plain.size() < Integer.BYTES ? sema.types.signedInt() : plain;
    }

    /** The type that an argument has where no prototype gives it one. */
    CType argumentType(CType type) {
        return type.equals(sema.types.floatType()) ? sema.types.doubleType() : promotedType(type);
    }

    /** The usual arithmetic conversions, on two real types that have been promoted. */
    CType common(CType left, CType right) {
        if (left instanceof IntegerType a && right instanceof IntegerType b) {
            IntegerType higher = a.ranksBelow(b) ? b : a;
            boolean isSigned = (a.isSigned() || a.size() < higher.size()) && (b.isSigned() || b.size() < higher.size());
            return a.equals(b) ? a : sema.types.integer(higher.rank(), isSigned && higher.isSigned());
        }
        if (left instanceof FloatingType a && right instanceof FloatingType b) {
            int order = a.format() == b.format()
                    ? a.preference() - b.preference()
                    : a.format().compareTo(b.format());
            return order < 0 ? b : a;
        }
        return left instanceof FloatingType ? left : right;
    }

    /** The type in which two arithmetic values meet. */
    CType commonArithmetic(Expr left, Expr right) {
        CType real = common(realType(left), realType(right));
        return left.type() instanceof ComplexType || right.type() instanceof ComplexType ? new ComplexType(real) : real;
    }

    private CType realType(Expr value) {
        return value.type() instanceof ComplexType complex ? complex.element() : promotedType(value);
    }

    /** Converts a value to {@code void}, to its own type or from one scalar type to another. */
    Expr convert(Expr value, CType type) {
        int location = value.location();
        if (value.type().equals(type)) {
            return value;
        }
        if (type.isBool()) {
            Expr truth = sema.conditions.truth(value);
            return truth instanceof Expr.Compare test
                    ? new Expr.Compare(test.opcode(), test.left(), test.right(), type, location)
                    : retype(truth, type);
        }
        if (!type.isVoid() && (type instanceof ComplexType || value.type() instanceof ComplexType)) {
            return sema.complexes.convert(value, type);
        }
        return type instanceof VectorType ? sema.operations.reinterpret(value, type) : retype(value, type);
    }

    private static Expr retype(Expr value, CType type) {
        if (value instanceof Expr.Literal literal && !type.isVoid()) {
            Opcode opcode = Expr.Convert.opcode(value.type(), type);
            Constant converted = opcode == null ? literal.value() : fold(opcode, type, literal.value());
            return new Expr.Literal(converted, type, value.location());
        }
        return new Expr.Convert(value, type, value.location());
    }

    /** As in GCC, a floating constant that is out of range gives the nearest integer. */
    private static Constant fold(Opcode opcode, CType type, Constant operand) {
        Outcome outcome = Evaluator.convert(opcode, type.valueType(), operand);
        if (outcome.isDefined() || SoftFloat.isNaN(operand)) {
            return outcome.value();
        }
        BigInteger limit = BigInteger.ONE.shiftLeft(type.valueType().bits() - (type.isSigned() ? 1 : 0));
        return Constant.of(
                type.valueType(), SoftFloat.isNegative(operand) ? limit.negate() : limit.subtract(BigInteger.ONE));
    }

    /** The basic type that an integer or enumerated type is represented as. */
    static IntegerType integer(CType type) {
        return type instanceof EnumType enumeration ? enumeration.underlying() : (IntegerType) type;
    }

    static Expr withoutPointerCasts(Expr value) {
        return value instanceof Expr.Convert cast && cast.type() instanceof PointerType
                ? withoutPointerCasts(cast.operand())
                : value;
    }
}
