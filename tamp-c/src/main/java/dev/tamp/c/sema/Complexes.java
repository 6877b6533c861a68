package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.FloatingType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.ir.Type;
import dev.tamp.ir.eval.SoftFloat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Complex numbers, as operations on their two parts. */
public final class Complexes {
    private static final int REAL = 0;
    private static final int IMAGINARY = 1;

    private final Sema sema;

    Complexes(Sema sema) {
        this.sema = sema;
    }

    /** {@code __real__} or {@code __imag__}, by the part's index. */
    public Expr part(Expr operand, int index, int location) {
        if (!operand.type().isArithmetic()) {
            throw sema.reject(location, TypeNames.quoted(operand.type()) + " has no real and imaginary parts");
        }
        if (operand.type() instanceof ComplexType) {
            return operand instanceof Place
                    ? sema.operations.lanePlace(operand, index, Places.inheritedQualifiers(operand))
                    : sema.operations.lane(operand, index);
        }
        return index == REAL
                ? operand
                : sema.operations.after(
                        sema.conversions.value(operand), sema.operations.number(0, operand.type(), location));
    }

    Expr convert(Expr value, CType type) {
        if (!(type instanceof ComplexType complex)) {
            return sema.conversions.convert(sema.operations.lane(value, REAL), type);
        }
        return sema.operations.let(value, number -> make(complex, partOf(number, REAL), partOf(number, IMAGINARY)));
    }

    Expr conjugate(Expr value) {
        return sema.operations.let(
                value,
                number -> make(
                        (ComplexType) value.type(),
                        partOf(number, REAL),
                        sema.operators.negate(partOf(number, IMAGINARY), value.location())));
    }

    Expr make(ComplexType type, Expr real, Expr imaginary) {
        return sema.operations.compose(
                type,
                index -> sema.conversions.convert(index == REAL ? real : imaginary, type.element()),
                real.location());
    }

    private Expr partOf(Expr number, int index) {
        return sema.conversions.value(part(number, index, number.location()));
    }

    /** The operation on two numbers, of which one is complex; null if there is none. */
    @Nullable
    Expr binary(BinaryOperator operator, Expr left, Expr right, int location) {
        if (!operator.accepts(sema.types.doubleType()) || (operator.isComparison() && !operator.isEquality())) {
            return null;
        }
        ComplexType type = (ComplexType) sema.conversions.commonArithmetic(left, right);
        return sema.operations.let(
                inDomain(left, type),
                inDomain(right, type),
                (x, y) -> new Operands(type, x, y, location).apply(operator));
    }

    /** A real operand stays real, which keeps signed zeros and infinities right. */
    private Expr inDomain(Expr value, ComplexType type) {
        return sema.conversions.convert(value, value.type() instanceof ComplexType ? type : type.element());
    }

    /** The numbers a + bi and c + di. */
    private final class Operands {
        private final ComplexType type;
        private final boolean isLeftReal;
        private final boolean isRightReal;
        private final int location;
        private final Expr a;
        private final Expr b;
        private final Expr c;
        private final Expr d;

        Operands(ComplexType type, Expr left, Expr right, int location) {
            this.type = type;
            this.location = location;
            isLeftReal = left.type().isReal();
            isRightReal = right.type().isReal();
            a = partOf(left, REAL);
            b = partOf(left, IMAGINARY);
            c = partOf(right, REAL);
            d = partOf(right, IMAGINARY);
        }

        Expr apply(BinaryOperator operator) {
            if (operator.isEquality()) {
                return sema.conditions.logical(
                        operator == BinaryOperator.EQUAL, of(operator, a, c), of(operator, b, d), location);
            }
            if (operator == BinaryOperator.ADD || operator == BinaryOperator.SUBTRACT) {
                Expr alone = operator == BinaryOperator.ADD ? d : sema.operators.negate(d, location);
                return make(type, of(operator, a, c), isRightReal ? b : isLeftReal ? alone : of(operator, b, d));
            }
            if (isRightReal || (isLeftReal && operator == BinaryOperator.MULTIPLY)) {
                return make(type, of(operator, a, c), isRightReal ? of(operator, b, c) : times(a, d));
            }
            if (type.element() instanceof FloatingType floating
                    && !Stream.of(a, b, c, d).allMatch(Operands::isFiniteConstant)) {
                char mode = "sdxt".charAt(floating.format().ordinal() - Type.F32.ordinal());
                String name = (operator == BinaryOperator.MULTIPLY ? "__mul" : "__div") + mode + "c3";
                return sema.operations.callRuntime(name, type, List.of(a, b, c, d), location);
            }
            return operator == BinaryOperator.MULTIPLY ? product() : quotient();
        }

        private static boolean isFiniteConstant(Expr part) {
            return part instanceof Expr.Literal literal
                    && !SoftFloat.isNaN(literal.value())
                    && !SoftFloat.isInfinite(literal.value());
        }

        private Expr product() {
            return make(
                    type,
                    of(BinaryOperator.SUBTRACT, times(a, c), times(b, d)),
                    of(BinaryOperator.ADD, times(a, d), times(b, c)));
        }

        private Expr quotient() {
            Expr norm = of(BinaryOperator.ADD, times(c, c), times(d, d));
            return make(
                    type,
                    of(BinaryOperator.DIVIDE, of(BinaryOperator.ADD, times(a, c), times(b, d)), norm),
                    of(BinaryOperator.DIVIDE, of(BinaryOperator.SUBTRACT, times(b, c), times(a, d)), norm));
        }

        private Expr times(Expr left, Expr right) {
            return of(BinaryOperator.MULTIPLY, left, right);
        }

        private Expr of(BinaryOperator operator, Expr left, Expr right) {
            return sema.operators.binary(operator, left, right, location);
        }
    }
}
