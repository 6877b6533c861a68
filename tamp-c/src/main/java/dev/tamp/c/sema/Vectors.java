package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.LaneType;
import dev.tamp.c.type.VectorType;
import dev.tamp.ir.Opcode;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** GNU C's vectors, as operations on each lane. */
public final class Vectors {
    private final Sema sema;

    Vectors(Sema sema) {
        this.sema = sema;
    }

    /** Applies an operation to each lane of a vector or complex number. */
    Expr map(Expr value, UnaryOperator<Expr> operation) {
        LaneType type = (LaneType) value.type();
        return sema.operations.let(
                value, lanes -> compose(type, i -> operation.apply(laneOf(lanes, i)), value.location()));
    }

    private Expr compose(LaneType type, IntFunction<Expr> lane, int location) {
        return sema.operations.compose(type, i -> sema.conversions.convert(lane.apply(i), type.element()), location);
    }

    /** A scalar stands for itself in every lane. */
    private Expr laneOf(Expr value, int index) {
        return value.type() instanceof LaneType ? sema.operations.lane(value, index) : value;
    }

    /** The operation on two values, of which one is a vector; null if there is none. */
    @Nullable
    Expr binary(BinaryOperator operator, Expr left, Expr right, int location) {
        VectorType type = (VectorType) (left.type() instanceof VectorType ? left : right).type();
        if (!fits(left, type) || !fits(right, type) || !operator.accepts(type.element())) {
            return null;
        }
        VectorType result = operator.isComparison()
                ? sema.types.vector(sema.types.integerOfSize(type.element().size(), true), type.lanes())
                : type;
        return sema.operations.let(
                left,
                right,
                (a, b) ->
                        compose(result, i -> onLanes(operator, type.element(), laneOf(a, i), laneOf(b, i)), location));
    }

    /** A comparison that holds gives all ones. */
    private Expr onLanes(BinaryOperator operator, CType element, Expr left, Expr right) {
        Expr x = sema.conversions.convert(left, element);
        Expr y = sema.conversions.convert(right, element);
        Expr lane = sema.operators.binary(operator, x, y, right.location());
        return operator.isComparison() ? sema.operators.negate(lane, right.location()) : lane;
    }

    private static boolean fits(Expr value, VectorType type) {
        return value.type() instanceof VectorType other
                ? other.lanes() == type.lanes()
                        && other.element().valueType() == type.element().valueType()
                : value.type().isReal();
    }

    public Expr convertLanes(Expr operand, CType type, int location) {
        if (!(operand.type() instanceof VectorType from)
                || !(type instanceof VectorType to)
                || from.lanes() != to.lanes()) {
            throw sema.reject(location, "'__builtin_convertvector' needs two vector types with as many lanes");
        }
        return sema.operations.let(
                sema.conversions.value(operand), lanes -> compose(to, i -> laneOf(lanes, i), location));
    }

    /** The lanes of two vectors that a third selects. */
    Expr shuffle(Expr first, Expr second, Expr mask, int location) {
        if (!(first.type() instanceof VectorType type)
                || !type.equals(second.type())
                || !(mask.type() instanceof VectorType selector)
                || selector.lanes() != type.lanes()
                || !selector.element().isInteger()) {
            throw sema.reject(location, "'__builtin_shuffle' needs vectors with as many lanes");
        }
        return sema.operations.let(
                first,
                second,
                (a, b) -> sema.operations.let(
                        mask, indexes -> compose(type, i -> laneOfEither(a, b, laneOf(indexes, i)), location)));
    }

    private Expr laneOfEither(Expr first, Expr second, Expr selector) {
        int lanes = ((VectorType) first.type()).lanes();
        Expr index = sema.conversions.promoted(selector);
        Expr within = sema.operations.binary(Opcode.AND, index, lanes - 1);
        Expr isInSecond = sema.operations.binary(Opcode.AND, index, lanes);
        return sema.operations.choose(isInSecond, laneAt(second, within), laneAt(first, within), selector.location());
    }

    /** The lanes of two vectors that constants select; -1 selects any. */
    Expr select(Expr first, Expr second, List<Expr> indexes, int location) {
        if (!(first.type() instanceof VectorType type)
                || !(second.type() instanceof VectorType)
                || Integer.bitCount(indexes.size()) != 1) {
            throw sema.reject(location, "'__builtin_shufflevector' needs two vectors and a power of two of indexes");
        }
        VectorType result = sema.types.vector(type.element(), indexes.size());
        return sema.operations.let(
                first, second, (a, b) -> compose(result, i -> constantLane(a, b, indexes.get(i)), location));
    }

    private Expr constantLane(Expr first, Expr second, Expr selector) {
        int lanes = ((VectorType) first.type()).lanes();
        long index = Math.max(sema.constants.small(selector), 0);
        if (index >= lanes + ((VectorType) second.type()).lanes()) {
            throw sema.reject(selector.location(), "there is no lane " + index);
        }
        return index < lanes ? laneOf(first, (int) index) : laneOf(second, (int) index - lanes);
    }

    private Expr laneAt(Expr vector, Expr index) {
        return sema.conversions.value(sema.places.subscript(vector, index, index.location()));
    }
}
