package dev.tamp.c.sema;

import dev.tamp.c.Standard;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Declared;
import dev.tamp.c.ast.Entity;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.lex.Token;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.QualifiedType;
import java.util.Set;

/** Resolves identifiers in expressions. */
public final class Names {
    private static final Set<String> FUNCTION_NAMES = Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

    private final Sema sema;

    Names(Sema sema) {
        this.sema = sema;
    }

    public Expr reference(Token name, boolean called) {
        int location = name.location();
        return switch (sema.scopes.lookup(name.identifier())) {
            case Entity entity -> place(entity, location);
            case Declared.Enumerator(Expr.Literal literal, int _) ->
                new Expr.Literal(literal.value(), literal.type(), location);
            case null, default -> undeclared(name, called);
        };
    }

    private Expr undeclared(Token name, boolean called) {
        if (FUNCTION_NAMES.contains(name.text())) {
            String text =
                    sema.inFunction() ? sema.function(name.location()).symbol().name() : "";
            Place.StringLiteral string = sema.strings.string(text, name.location());
            return new Place.StringLiteral(
                    string.bytes(), string.qualifiedType().with(QualifiedType.CONST), name.location());
        }
        if (!called) {
            throw sema.reject(name.location(), "'" + name + "' is not declared");
        }
        if (name.text().startsWith(Builtins.PREFIX)) {
            throw sema.reject(name.location(), "'" + name + "' is not supported");
        }
        boolean isStandard = sema.library.isEnabled(name.text()) && LibraryTable.find(name.text()) != null;
        if (sema.atLeast(Standard.Edition.C99)) {
            sema.warn(
                    Warning.IMPLICIT_FUNCTION_DECLARATION,
                    name.location(),
                    "implicit declaration of function '" + name + "'");
        } else if (isStandard) {
            sema.warn(
                    Warning.BUILTIN_DECLARATION_MISMATCH,
                    name.location(),
                    "the library function '" + name + "' is not declared");
        }
        return place(sema.declarations.implicitFunction(name), name.location());
    }

    Place place(Entity entity, int location) {
        entity.markReferenced();
        if (entity.has(AttributeKind.DEPRECATED)) {
            sema.warn(Warning.DEPRECATED_DECLARATIONS, location, "'" + entity.name() + "' is deprecated");
        }
        return Place.Named.of(entity, location);
    }
}
