package dev.tamp.c.ast;

import dev.tamp.c.type.QualifiedType;
import org.jspecify.annotations.Nullable;

/** An object that a declaration, a compound literal or the compiler itself introduced. */
public final class Variable extends Entity {
    /** How long the object lives. */
    public enum Duration {
        AUTOMATIC,
        STATIC,
        THREAD
    }

    private final Duration duration;
    private boolean defined;
    private boolean register;
    private boolean constant;
    private @Nullable Initializer initializer;
    private @Nullable Variable indirection;

    public Variable(int id, String name, QualifiedType type, Linkage linkage, Duration duration, int location) {
        super(id, name, type, linkage, location);
        this.duration = duration;
    }

    public Duration duration() {
        return duration;
    }

    public boolean isAutomatic() {
        return duration == Duration.AUTOMATIC;
    }

    @Override
    public boolean hasFixedAddress() {
        return duration == Duration.STATIC;
    }

    public boolean needsConstantInitializer() {
        return !isAutomatic() || constant;
    }

    @Override
    public boolean isDefined() {
        return defined;
    }

    public void markDefined() {
        defined = true;
    }

    public boolean isRegister() {
        return register;
    }

    public void markRegister() {
        register = true;
    }

    /** Whether its value may be used in constant expressions, as that of a {@code constexpr} object may. */
    public boolean isConstant() {
        return constant;
    }

    public void markConstant() {
        constant = true;
    }

    public @Nullable Initializer initializer() {
        return initializer;
    }

    public void setInitializer(Initializer initializer) {
        this.initializer = initializer;
    }

    /** For a variable-length array, the hidden variable that points to its storage. */
    public @Nullable Variable indirection() {
        return indirection;
    }

    public void setIndirection(Variable pointer) {
        indirection = pointer;
    }
}
