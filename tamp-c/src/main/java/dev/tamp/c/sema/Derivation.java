package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.lex.Token;
import dev.tamp.c.type.ArrayType;
import java.util.List;

/** One step from a type to a pointer to it, an array of it or a function that returns it. */
public sealed interface Derivation {
    record Pointer(int qualifiers) implements Derivation {}

    /** The qualifiers are those of the pointer that a parameter of this type becomes. */
    record Array(ArrayType.Length length, int qualifiers) implements Derivation {}

    /**
     * A parameter list.
     *
     * @param names an old-style identifier list
     * @param lengths computes the lengths of the parameters' variable-length arrays
     * @param scope what the list declared, for a function's body to see
     */
    record Function(
            List<Variable> parameters,
            List<Token> names,
            boolean isVariadic,
            boolean hasPrototype,
            List<Expr> lengths,
            Scopes.Suspended scope)
            implements Derivation {}
}
