package dev.tamp.c.ast;

import dev.tamp.c.type.QualifiedType;

/** A variable or a function, with all that its declarations so far have said. Entities are compared by identity. */
public abstract sealed class Entity implements Declared permits Variable, FunctionSymbol {
    /** Which other declarations of the name mean the same entity. */
    public enum Linkage {
        NONE,
        INTERNAL,
        EXTERNAL
    }

    private final int id;
    private final String name;
    private final Linkage linkage;
    private final int location;
    private QualifiedType type;
    private Attributes attributes = Attributes.NONE;
    private boolean referenced;

    Entity(int id, String name, QualifiedType type, Linkage linkage, int location) {
        this.id = id;
        this.name = name;
        this.type = type;
        this.linkage = linkage;
        this.location = location;
    }

    /** Whether the translation unit gives it storage or a body. */
    public abstract boolean isDefined();

    /** Whether its address is the same everywhere in a run of the program. */
    public abstract boolean hasFixedAddress();

    /** Dense within the translation unit. */
    public int id() {
        return id;
    }

    /** Empty if it has none. */
    public String name() {
        return name;
    }

    public Linkage linkage() {
        return linkage;
    }

    @Override
    public int location() {
        return location;
    }

    public QualifiedType type() {
        return type;
    }

    public void setType(QualifiedType type) {
        this.type = type;
    }

    public Attributes attributes() {
        return attributes;
    }

    public void addAttributes(Attributes added) {
        attributes = attributes.with(added);
    }

    public boolean has(AttributeKind kind) {
        return attributes.has(kind);
    }

    public boolean isWeak() {
        return has(AttributeKind.WEAK) || has(AttributeKind.WEAKREF);
    }

    public int alignment() {
        return Math.max(type.alignment(), attributes.alignment());
    }

    public boolean isReferenced() {
        return referenced;
    }

    public void markReferenced() {
        referenced = true;
    }
}
