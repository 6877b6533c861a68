package dev.tamp.c.sema;

import dev.tamp.c.Standard;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.FunctionSymbol;
import dev.tamp.c.ast.Place;
import dev.tamp.c.ast.ScopeExit;
import dev.tamp.c.ast.Stmt;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.source.SourceMap;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.VoidType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the statements that hold an expression. */
public final class Statements {
    private final Sema sema;

    Statements(Sema sema) {
        this.sema = sema;
    }

    /** An expression statement, which {@code mayBeResult} of a statement expression. */
    public Stmt evaluate(Expr expression, boolean mayBeResult) {
        Expr value = sema.conversions.value(expression);
        if (!mayBeResult) {
            warnIfWasted(value);
        }
        return new Stmt.Evaluate(value);
    }

    private void warnIfWasted(Expr value) {
        boolean pointless = switch (value) {
            case Expr.Binary _, Expr.Compare _, Expr.Unary _ -> true;
            case Expr.Load load -> !load.place().qualifiedType().has(QualifiedType.VOLATILE);
            default -> false;
        };
        if (pointless && !SourceMap.isInMacro(value.location())) {
            sema.warn(Warning.UNUSED_VALUE, value.location(), "the value computed is not used");
        }
        if (value instanceof Expr.Call call
                && call.function() instanceof FunctionSymbol function
                && function.has(AttributeKind.WARN_UNUSED_RESULT)) {
            sema.warn(Warning.UNUSED_RESULT, call.location(), "ignoring the result of '" + function.name() + "'");
        }
    }

    /** A statement expression's value is that of its last statement, if that is an expression. */
    public Expr expressionOf(Stmt.Block block, int location) {
        List<Stmt> items = block.items();
        if (items.isEmpty() || !(items.getLast() instanceof Stmt.Evaluate(Expr result))) {
            return new Expr.Statements(block, null, VoidType.VOID, location);
        }
        if (items.size() == 1 && result instanceof Expr.Literal) {
            return result;
        }
        Stmt.Block rest =
                new Stmt.Block(items.subList(0, items.size() - 1), block.inside(), block.outside(), block.end());
        return new Expr.Statements(rest, result, result.type(), location);
    }

    public Stmt computedGoto(Expr target, int location) {
        Expr address = sema.conversions.value(target);
        if (!(address.type() instanceof PointerType)) {
            throw sema.reject(location, "a computed goto needs a pointer");
        }
        return new Stmt.ComputedGoto(address);
    }

    public Stmt returnFrom(@Nullable Expr operand, int location) {
        FunctionBuilder function = sema.function(location);
        CType result = function.symbol().signature().result();
        ScopeExit from = function.jumps().scopeExit();
        if (operand == null) {
            if (!result.isVoid()) {
                Warning warning = sema.atLeast(Standard.Edition.C99) ? Warning.GENERAL : Warning.RETURN_TYPE;
                sema.warn(warning, location, "'return' with no value, in a function returning non-void");
            }
            return new Stmt.Return(null, from, location);
        }
        if (result.isVoid()) {
            if (!operand.type().isVoid()) {
                sema.warn(Warning.GENERAL, location, "'return' with a value, in a function returning void");
            }
            return new Stmt.Return(sema.conversions.convert(sema.conversions.value(operand), result), from, location);
        }
        Expr value = sema.assignments.convert(operand, result, "return");
        if (isAddressOfLocal(value)) {
            sema.warn(Warning.RETURN_LOCAL_ADDR, value.location(), "function returns the address of a local variable");
        }
        return new Stmt.Return(value, from, location);
    }

    private static boolean isAddressOfLocal(Expr value) {
        return Conversions.withoutPointerCasts(value) instanceof Expr.AddressOf address
                && address.place().whole() instanceof Place.Named named
                && named.entity() instanceof Variable variable
                && variable.isAutomatic();
    }
}
