package dev.tamp.c.sema;

import dev.tamp.c.ast.Attributes;
import dev.tamp.c.lex.Identifier;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A declarator. Its derivations are in the order in which they apply to the type of the specifiers. */
public record Declarator(@Nullable Identifier name, List<Derivation> derivations, Attributes attributes, int location) {
    public Declarator with(Attributes added) {
        return added.all().isEmpty() ? this : new Declarator(name, derivations, attributes.with(added), location);
    }

    /** The parameter list, if this declares a function by having one. */
    public Derivation.@Nullable Function function() {
        return !derivations.isEmpty() && derivations.getLast() instanceof Derivation.Function function
                ? function
                : null;
    }

    Identifier requiredName() {
        return Objects.requireNonNull(name);
    }
}
