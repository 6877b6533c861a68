package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.FloatingType;
import dev.tamp.c.type.FunctionType;
import java.util.ArrayList;
import java.util.List;

/** {@code __builtin_tgmath}, on which {@code <tgmath.h>} rests: a list of functions, and then the arguments of one. */
final class TypeGenericMath {
    private final Sema sema;
    private final BuiltinCall call;
    private final List<FunctionType> candidates = new ArrayList<>();

    TypeGenericMath(Sema sema, BuiltinCall call) {
        this.sema = sema;
        this.call = call;
        while (call.written(candidates.size()).type() instanceof FunctionType function) {
            candidates.add(function);
        }
    }

    Expr apply() {
        List<Expr> arguments =
                call.arguments().subList(candidates.size(), call.arguments().size());
        if (candidates.stream().anyMatch(function -> function.parameters().size() != arguments.size())) {
            throw call.reject("has the wrong number of arguments");
        }
        CType real = null;
        boolean isComplex = false;
        int generic = -1;
        for (int i = 0; i < arguments.size(); i++) {
            if (varies(i)) {
                CType type = arguments.get(i).type();
                CType part = realPart(type) instanceof FloatingType floating ? floating : sema.types.doubleType();
                real = real == null ? part : sema.conversions.common(real, part);
                isComplex |= type instanceof ComplexType;
                generic = i;
            }
        }
        if (real == null) {
            throw call.reject("needs functions that differ in a parameter");
        }
        return sema.calls.call(call.written(choose(generic, real, isComplex)), arguments);
    }

    private boolean varies(int position) {
        return candidates.stream()
                        .map(function -> function.parameters().get(position))
                        .distinct()
                        .count()
                > 1;
    }

    /** The function for just that type or, failing one, the first that loses nothing. */
    private int choose(int position, CType real, boolean isComplex) {
        List<CType> offered = candidates.stream()
                .map(function -> function.parameters().get(position))
                .toList();
        int exact = offered.indexOf(isComplex ? new ComplexType(real) : real);
        if (exact >= 0) {
            return exact;
        }
        for (int i = 0; i < offered.size(); i++) {
            if (realPart(offered.get(i)) instanceof FloatingType part
                    && part.format().compareTo(real.valueType()) >= 0
                    && (offered.get(i) instanceof ComplexType || !isComplex)) {
                return i;
            }
        }
        throw call.reject("has no function for these arguments");
    }

    private static CType realPart(CType type) {
        return type instanceof ComplexType complex ? complex.element() : type;
    }
}
