package dev.tamp.c.type;

import dev.tamp.ir.Type;

/**
 * A real floating type. Several may share one {@code format}, as {@code double} and {@code _Float64} do; {@code
 * preference} says which of those the usual arithmetic conversions choose.
 */
public record FloatingType(String name, Type format, long size, int preference) implements CType {
    @Override
    public int alignment() {
        return (int) size;
    }
}
