package dev.tamp.ir.debug;

import dev.tamp.ir.SourcePosition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A region of the source that instructions belong to. Scopes are compared by identity. */
public abstract sealed class DebugScope {
    private final @Nullable DebugScope parent;
    private final List<DebugVariable> variables = new ArrayList<>();

    private DebugScope(@Nullable DebugScope parent) {
        this.parent = parent;
    }

    /** The scope around it; null for a {@link Routine}. */
    public @Nullable DebugScope parent() {
        return parent;
    }

    /** The list to add its local variables to. */
    public List<DebugVariable> variables() {
        return variables;
    }

    /** A function of the source. The position of its IR function has it as scope. */
    public static final class Routine extends DebugScope {
        private final String name;
        private final DebugType.Routine type;
        private final SourcePosition position;
        private final List<DebugVariable> parameters = new ArrayList<>();

        public Routine(String name, DebugType.Routine type, SourcePosition position) {
            super(null);
            this.name = name;
            this.type = type;
            this.position = position;
        }

        public String name() {
            return name;
        }

        public DebugType.Routine type() {
            return type;
        }

        public SourcePosition position() {
            return position;
        }

        /** The list to add its parameters to. */
        public List<DebugVariable> parameters() {
            return parameters;
        }
    }

    /** A block that has variables of its own. */
    public static final class Block extends DebugScope {
        public Block(DebugScope parent) {
            super(parent);
        }
    }

    /** The copy of a routine's body that replaced one call. */
    public static final class Inlined extends DebugScope {
        private final Routine routine;
        private final SourcePosition call;

        Inlined(DebugScope parent, Routine routine, SourcePosition call) {
            super(parent);
            this.routine = routine;
            this.call = call;
        }

        public Routine routine() {
            return routine;
        }

        public SourcePosition call() {
            return call;
        }
    }
}
