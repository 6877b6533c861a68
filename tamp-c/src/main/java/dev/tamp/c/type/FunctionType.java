package dev.tamp.c.type;

import java.util.List;

/** A function type. Without a prototype, as in {@code int f()}, it has no parameters. */
public record FunctionType(CType result, List<CType> parameters, boolean isVariadic, boolean hasPrototype)
        implements CType {
    public static FunctionType withoutPrototype(CType result) {
        return new FunctionType(result, List.of(), false, false);
    }

    @Override
    public long size() {
        return 1;
    }

    @Override
    public int alignment() {
        return 1;
    }
}
