package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.FloatingType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.LaneType;
import dev.tamp.c.type.VoidType;
import dev.tamp.ir.Access;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.ir.eval.Outcome;
import dev.tamp.ir.eval.SoftFloat;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds expressions from values that are known to fit, and folds those whose operands are constants. */
final class Operations {
    private final Sema sema;
    private int temporaryCount;

    Operations(Sema sema) {
        this.sema = sema;
    }

    int temporaryCount() {
        return temporaryCount;
    }

    Expr.Temporary temporary(CType type, int location) {
        return new Expr.Temporary(temporaryCount++, type, location);
    }

    /** Evaluates {@code value} once, for the expression that {@code body} makes of it. */
    Expr let(Expr value, UnaryOperator<Expr> body) {
        if (isRepeatable(value)) {
            return body.apply(value);
        }
        Expr.Temporary name = temporary(value.type(), value.location());
        Expr result = body.apply(name);
        return new Expr.Let(name, value, result, result.type(), result.location());
    }

    Expr let(Expr first, Expr second, BiFunction<Expr, Expr, Expr> body) {
        return let(first, left -> let(second, right -> body.apply(left, right)));
    }

    static boolean isRepeatable(Expr value) {
        return value instanceof Expr.Literal
                || value instanceof Expr.Temporary
                || (value instanceof Expr.Compose compose
                        && compose.lanes().stream().allMatch(Operations::isRepeatable));
    }

    /** The integer as a real number or pointer of that type. */
    Expr number(long value, CType type, int location) {
        return type instanceof FloatingType floating
                ? new Expr.Literal(SoftFloat.fromInteger(floating.format(), BigInteger.valueOf(value)), type, location)
                : Expr.Literal.of(value, type, location);
    }

    Expr nothing(int location) {
        return new Expr.Convert(sema.constants.truth(false, location), VoidType.VOID, location);
    }

    Expr binary(Opcode opcode, Expr left, Expr right, @Nullable Flag promise, int location) {
        if (left instanceof Expr.Literal a && right instanceof Expr.Literal b) {
            Outcome outcome = Evaluator.binary(opcode, a.value(), b.value());
            if (outcome.canFold()) {
                return new Expr.Literal(outcome.value(), left.type(), location);
            }
        }
        return new Expr.Binary(opcode, left, right, promise, left.type(), location);
    }

    Expr binary(Opcode opcode, Expr left, Expr right) {
        return binary(opcode, left, right, null, left.location());
    }

    Expr binary(Opcode opcode, Expr left, long right) {
        return binary(opcode, left, number(right, left.type(), left.location()));
    }

    Expr unary(Opcode opcode, Expr operand) {
        if (operand instanceof Expr.Literal literal
                && Evaluator.unary(opcode, literal.value()).canFold()) {
            return new Expr.Literal(
                    Evaluator.unary(opcode, literal.value()).value(), operand.type(), operand.location());
        }
        return new Expr.Unary(opcode, operand, operand.type(), operand.location());
    }

    Expr compare(Opcode opcode, Expr left, Expr right, int location) {
        return left instanceof Expr.Literal a && right instanceof Expr.Literal b
                ? sema.constants.truth(Evaluator.holds(opcode, a.value(), b.value()), location)
                : new Expr.Compare(opcode, left, right, sema.types.signedInt(), location);
    }

    Expr compare(Opcode opcode, Expr left, long right) {
        return compare(opcode, left, number(right, left.type(), left.location()), left.location());
    }

    Expr choose(Expr condition, Expr whenTrue, Expr whenFalse, int location) {
        if (condition instanceof Expr.Literal literal) {
            return literal.value().isZero() ? whenFalse : whenTrue;
        }
        return new Expr.Conditional(condition, whenTrue, whenFalse, whenTrue.type(), location);
    }

    Expr reinterpret(Expr value, CType type) {
        if (value instanceof Expr.Literal literal && !type.isAggregate()) {
            Constant bits = new Constant(
                    type.valueType(), literal.value().low(), literal.value().high());
            return new Expr.Literal(bits, type, value.location());
        }
        return value.type().equals(type) ? value : new Expr.Reinterpret(value, type, value.location());
    }

    Expr sequence(Expr first, Expr second) {
        return new Expr.Sequence(first, second, second.type(), first.location());
    }

    /** The result, after the effects of an operand whose value is not needed. */
    Expr after(Expr operand, Expr result) {
        return isRepeatable(operand) ? result : sequence(operand, result);
    }

    Expr store(Place target, Expr value) {
        return new Expr.Assign(target, value, target.type(), target.location());
    }

    Expr effect(Opcode opcode, @Nullable Access access, List<Expr> operands, int location) {
        return new Expr.Intrinsic(opcode, access, operands, VoidType.VOID, location);
    }

    /** One lane of a complex number or vector. */
    Expr lane(Expr value, int index) {
        if (value instanceof Expr.Compose compose && isRepeatable(value)) {
            return compose.lanes().get(index);
        }
        Place place = lanePlace(value, index, 0);
        return new Expr.Load(place, place.type(), value.location());
    }

    Place lanePlace(Expr value, int index, int qualifiers) {
        CType element = ((LaneType) value.type()).element();
        Expr offset = number(index * element.size(), sema.types.pointerDifference(), value.location());
        return new Place.Element(value, offset, element.unqualified().with(qualifiers), value.location());
    }

    Expr compose(LaneType type, IntFunction<Expr> lane, int location) {
        return new Expr.Compose(IntStream.range(0, type.lanes()).mapToObj(lane).toList(), type, location);
    }

    /** Calls a function of the run-time library, whatever the program declares under its name. */
    Expr callRuntime(String name, CType result, List<Expr> arguments, int location) {
        FunctionType type =
                new FunctionType(result, arguments.stream().map(Expr::type).toList(), false, true);
        Expr callee = sema.conversions.value(Place.Named.of(sema.entities.unlistedFunction(name, type), location));
        return new Expr.Call(callee, type, arguments, location);
    }
}
