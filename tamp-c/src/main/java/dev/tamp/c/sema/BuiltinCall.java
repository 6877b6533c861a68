package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.type.CType;
import java.util.List;

/** A call of a builtin function, whose arguments nothing has checked yet. */
record BuiltinCall(Sema sema, String name, List<Expr> arguments, int location) {
    /** The name without {@code __builtin_}. */
    String stem() {
        return Builtins.stemOf(name);
    }

    Expr written(int index) {
        if (index >= arguments.size()) {
            throw reject("needs more arguments");
        }
        return arguments.get(index);
    }

    Expr value(int index) {
        return sema.conversions.value(written(index));
    }

    Expr as(int index, CType type) {
        return sema.assignments.convert(written(index), type, "passing an argument");
    }

    long constant(int index) {
        return sema.constants.small(written(index));
    }

    Rejection reject(String problem) {
        return sema.reject(location, "'" + name + "' " + problem);
    }
}
