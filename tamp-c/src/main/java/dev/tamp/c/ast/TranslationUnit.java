package dev.tamp.c.ast;

import java.util.List;

/**
 * A whole source file, checked.
 *
 * @param entities those with linkage or static storage, in the order of their first declaration
 * @param assembly the text of the {@code asm} declarations
 * @param lengths the hidden variables that hold the computed lengths of arrays, by id
 * @param entityCount one more than the largest id of an entity
 * @param temporaryCount one more than the largest id of a temporary
 */
public record TranslationUnit(
        List<Entity> entities, List<String> assembly, List<Variable> lengths, int entityCount, int temporaryCount) {}
