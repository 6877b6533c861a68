package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.source.SourceMap;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.ArrayType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * The lengths of arrays. A variable length is kept in a hidden variable, and the assignment to it stays pending until
 * the declaration or expression that holds the declarator takes it.
 */
public final class Lengths {
    private final Sema sema;
    private final List<Variable> variables = new ArrayList<>();
    private final List<Expr> pending = new ArrayList<>();

    Lengths(Sema sema) {
        this.sema = sema;
    }

    public ArrayType.Length of(Expr expression) {
        Expr length = sema.conversions.value(expression);
        int location = length.location();
        if (!length.type().isInteger()) {
            throw sema.reject(location, "the size of an array must be an integer");
        }
        if (length instanceof Expr.Literal literal) {
            BigInteger count = literal.toBigInteger();
            if (count.signum() < 0 || count.bitLength() >= Long.SIZE) {
                throw sema.reject(
                        location, "the size of the array is " + (count.signum() < 0 ? "negative" : "too large"));
            }
            return new ArrayType.Fixed(count.longValue());
        }
        if (sema.scopes.atFileScope()) {
            throw sema.reject(location, "the size of an array outside a function must be constant");
        }
        sema.warn(Warning.VLA, location, "variable length array is used");
        ArrayType.Computed computed = unspecified();
        pending.add(sema.operations.store(
                variable(computed, location), sema.conversions.convert(length, sema.types.size())));
        return computed;
    }

    /** The length written {@code [*]}. */
    public ArrayType.Computed unspecified() {
        variables.add(sema.entities.hidden(sema.types.size().unqualified(), SourceMap.NONE));
        return new ArrayType.Computed(variables.size() - 1);
    }

    Place variable(ArrayType.Computed length, int location) {
        return Place.Named.of(variables.get(length.id()), location);
    }

    List<Variable> variables() {
        return variables;
    }

    public int mark() {
        return pending.size();
    }

    public List<Expr> takeSince(int mark) {
        if (pending.size() == mark) {
            return List.of();
        }
        List<Expr> recent = pending.subList(mark, pending.size());
        List<Expr> taken = List.copyOf(recent);
        recent.clear();
        return taken;
    }

    /** {@code expression}, after the lengths in the type names that it holds. A constant needs none of them. */
    public Expr computedBefore(Expr expression, int mark) {
        List<Expr> lengths = takeSince(mark);
        if (lengths.isEmpty()
                || (expression instanceof Expr.Literal && expression.type().isInteger())) {
            return expression;
        }
        Expr result = sema.conversions.value(expression);
        for (Expr length : lengths.reversed()) {
            result = sema.operations.sequence(length, result);
        }
        return result;
    }
}
