package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.TypeNames;
import java.util.ArrayList;
import java.util.List;

/** Checks calls, and converts their arguments (C17 6.5.2.2). */
public final class Calls {
    private final Sema sema;

    Calls(Sema sema) {
        this.sema = sema;
    }

    public Expr call(Expr designator, List<Expr> arguments) {
        int location = designator.location();
        Expr callee = sema.conversions.value(designator);
        if (!(callee.type() instanceof PointerType pointer && pointer.target() instanceof FunctionType type)) {
            throw sema.reject(location, "cannot call " + TypeNames.quoted(callee.type()));
        }
        int fixed = type.parameters().size();
        if (arguments.size() < fixed || (arguments.size() > fixed && type.hasPrototype() && !type.isVariadic())) {
            throw sema.reject(
                    location,
                    "too " + (arguments.size() < fixed ? "few" : "many") + " arguments: the function takes " + fixed);
        }
        if (!type.result().isVoid() && !type.result().isComplete()) {
            throw sema.reject(location, "the result has incomplete type " + TypeNames.quoted(type.result()));
        }
        List<Expr> passed = new ArrayList<>(arguments.size());
        for (Expr argument : arguments) {
            passed.add(
                    passed.size() < fixed
                            ? declared(argument, type.parameters().get(passed.size()))
                            : undeclared(argument));
        }
        checkPassable(type.result(), location);
        for (Expr argument : passed) {
            checkPassable(argument.type(), argument.location());
        }
        Expr.Call call = new Expr.Call(callee, type, passed, location);
        Formats.check(sema, call);
        return sema.library.simplify(call);
    }

    private Expr declared(Expr argument, CType type) {
        if (type instanceof RecordType union && union.isTransparent() && !union.equals(argument.type())) {
            Expr value = sema.conversions.value(argument);
            CType first = union.fields().getFirst().type().type();
            boolean isPointer = first instanceof PointerType && value.type() instanceof PointerType;
            return sema.casts.wrap(
                    isPointer || value.type().size() == first.size()
                            ? value
                            : sema.assignments.convert(value, first, "passing an argument"),
                    union);
        }
        return sema.assignments.convert(argument, type, "passing an argument");
    }

    private Expr undeclared(Expr argument) {
        Expr value = sema.conversions.promoted(argument);
        if (value.type().isVoid()) {
            throw sema.reject(argument.location(), "an argument cannot be void");
        }
        return sema.conversions.convert(value, sema.conversions.argumentType(value.type()));
    }

    /** Refuses the few types whose registers GCC chooses by rules that no ABI document has. */
    void checkPassable(CType type, int location) {
        if (type.isAggregate()
                && IrregularTypes.isIrregular(type, sema.options.target().triple())) {
            sema.error(
                    location,
                    "passing " + TypeNames.quoted(type) + " by value is not supported on this target; pass a pointer");
        }
    }
}
