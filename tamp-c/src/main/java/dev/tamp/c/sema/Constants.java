package dev.tamp.c.sema;

import dev.tamp.c.ast.AddressConstant;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Initializer;
import dev.tamp.c.ast.Place;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.type.QualifiedType;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers where the language wants a constant. Expressions fold as they are built, so a constant is a literal. */
public final class Constants {
    private final Sema sema;
    private boolean readsConstObjects;
    private boolean required;

    Constants(Sema sema) {
        this.sema = sema;
    }

    public Expr truth(boolean holds, int location) {
        return Expr.Literal.of(holds ? 1 : 0, sema.types.signedInt(), location);
    }

    public BigInteger integer(Expr expression) {
        Expr known = expression instanceof Place place ? read(place, true) : null;
        if ((known != null ? known : sema.conversions.value(expression)) instanceof Expr.Literal literal
                && literal.type().isInteger()) {
            return literal.toBigInteger();
        }
        throw sema.reject(expression.location(), "an integer constant is needed here");
    }

    /** An integer constant that fits a {@code long}. */
    public long small(Expr expression) {
        BigInteger value = integer(expression);
        if (value.bitLength() >= Long.SIZE) {
            throw sema.reject(expression.location(), "the constant is too large");
        }
        return value.longValue();
    }

    /** Reads an expression that the language wants to be constant. */
    public Expr require(Supplier<Expr> reader) {
        boolean outer = required;
        required = true;
        try {
            return reader.get();
        } finally {
            required = outer;
        }
    }

    /** Whether the expression being read is wanted as a constant, so that no answer can wait for the optimizer. */
    boolean areRequired() {
        return required || readsConstObjects;
    }

    public boolean readsConstObjects() {
        return readsConstObjects;
    }

    /** Says whether {@code const} objects count as their values, as in a static initializer. Returns the old setting. */
    public boolean readConstObjects(boolean reads) {
        boolean old = readsConstObjects;
        readsConstObjects = reads;
        return old;
    }

    /** The initializer of a whole object whose value may be used in a constant. */
    @Nullable
    Initializer initializerOf(Expr place) {
        return initializerOf(place, readsConstObjects);
    }

    private static @Nullable Initializer initializerOf(Expr place, boolean acceptsConst) {
        if (!(place instanceof Place.Named named && named.entity() instanceof Variable variable)) {
            return null;
        }
        boolean isConst =
                variable.type().has(QualifiedType.CONST) && !variable.type().has(QualifiedType.VOLATILE);
        boolean isFixed = variable.name().isEmpty() ? acceptsConst : variable.isConstant() || (acceptsConst && isConst);
        return isFixed && !variable.isWeak() ? variable.initializer() : null;
    }

    /** The constant that a place is known to hold, if any. */
    @Nullable
    Expr read(Place place) {
        return read(place, readsConstObjects);
    }

    private @Nullable Expr read(Place place, boolean acceptsConst) {
        long offset = 0;
        Expr whole = place;
        while (true) {
            if (whole instanceof Place.Member member && member.field().bits() == null) {
                offset += member.field().offset();
                whole = member.base();
            } else if (whole instanceof Place.Element(Expr base, Expr.Literal index, QualifiedType _, int _)) {
                offset += index.value().low();
                whole = base;
            } else {
                break;
            }
        }
        if (whole instanceof Place.StringLiteral string
                && acceptsConst
                && place.type().size() == 1) {
            boolean isInside = offset >= 0 && offset < string.bytes().length;
            return isInside ? Expr.Literal.of(string.bytes()[(int) offset], place.type(), place.location()) : null;
        }
        Initializer initializer = initializerOf(whole, acceptsConst);
        for (Initializer.Entry entry : initializer == null ? List.<Initializer.Entry>of() : initializer.entries()) {
            if (entry.offset() == offset
                    && entry.bits() == null
                    && entry.value().type().equals(place.type())
                    && isConstant(entry.value())) {
                return entry.value();
            }
        }
        return null;
    }

    private static boolean isConstant(Expr value) {
        return value instanceof Expr.Compose compose
                ? compose.lanes().stream().allMatch(Expr.Literal.class::isInstance)
                : value instanceof Expr.Literal || AddressConstant.of(value) != null;
    }
}
