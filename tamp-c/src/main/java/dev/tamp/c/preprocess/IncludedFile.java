package dev.tamp.c.preprocess;

/**
 * A file that a translation unit depends on, as {@code -M} lists it.
 *
 * @param name the path as it was found, which may be relative to the working directory
 * @param system whether it is a system header, which {@code -MM} leaves out
 */
public record IncludedFile(String name, boolean system) {}
