package dev.tamp.c.type;

/** A type declared with the {@code vector_size} attribute. */
public record VectorType(CType element, int lanes, int alignment) implements LaneType {}
