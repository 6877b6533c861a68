package dev.tamp.c.ast;

import dev.tamp.c.type.CType;
import dev.tamp.c.type.FunctionType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function. */
public final class FunctionSymbol extends Entity {
    /**
     * A function's definition.
     *
     * @param passedTypes the types that the parameters arrive as; an old-style definition converts them
     * @param targetCount one more than the largest id of its jump targets
     * @param addressTaken the labels that a computed goto may reach
     */
    public record Body(
            List<Variable> parameters,
            List<CType> passedTypes,
            Stmt.Block block,
            int targetCount,
            List<JumpTarget> addressTaken,
            int location) {}

    private @Nullable Body body;
    private boolean inline;
    private boolean inlineOnly;
    private boolean standard;
    private boolean forwarding;

    public FunctionSymbol(int id, String name, FunctionType type, Linkage linkage, int location) {
        super(id, name, type.unqualified(), linkage, location);
    }

    /** The function whose address {@code pointer} plainly is, if any. */
    public static @Nullable FunctionSymbol designatedBy(Expr pointer) {
        return pointer instanceof Expr.AddressOf address
                        && address.place() instanceof Place.Named named
                        && named.entity() instanceof FunctionSymbol function
                ? function
                : null;
    }

    public FunctionType signature() {
        return (FunctionType) type().type();
    }

    @Override
    public boolean hasFixedAddress() {
        return true;
    }

    @Override
    public boolean isDefined() {
        return body != null && !inlineOnly;
    }

    public @Nullable Body body() {
        return body;
    }

    public void setBody(Body body) {
        this.body = body;
    }

    /** Whether any declaration called it inline. */
    public boolean isInline() {
        return inline;
    }

    public void markInline() {
        inline = true;
    }

    /** Whether its body only serves for inlining, another translation unit defining the symbol. */
    public boolean isInlineOnly() {
        return inlineOnly;
    }

    public void setInlineOnly(boolean inlineOnly) {
        this.inlineOnly = inlineOnly;
    }

    /** Whether it is the C library's function of its name, unless the program defines it. */
    public boolean isStandard() {
        return standard;
    }

    public void markStandard() {
        standard = true;
    }

    /** Whether its body uses an {@link Expr.ArgumentPack}, and so exists only as a copy for each call. */
    public boolean isForwarding() {
        return forwarding;
    }

    public void markForwarding() {
        forwarding = true;
    }
}
