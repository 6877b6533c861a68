package dev.tamp.c.ast;

import dev.tamp.ir.IrModule;

/** An attribute with its arguments evaluated. Where it takes none, the text is empty and the number zero. */
public record Attribute(AttributeKind kind, String text, long number, int location) {
    public static final int DEFAULT_PRIORITY = IrModule.Hook.DEFAULT_PRIORITY;

    public static Attribute of(AttributeKind kind, int location) {
        return new Attribute(kind, "", 0, location);
    }

    public static Attribute ofText(AttributeKind kind, String text, int location) {
        return new Attribute(kind, text, 0, location);
    }

    public static Attribute ofNumber(AttributeKind kind, long number, int location) {
        return new Attribute(kind, "", number, location);
    }
}
