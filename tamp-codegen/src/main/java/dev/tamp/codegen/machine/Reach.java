package dev.tamp.codegen.machine;

import org.jspecify.annotations.Nullable;

/**
 * How far a jump, branch or jump through a table can go, in bytes from its own start.
 *
 * @param farther the form with the same operands that takes over beyond that. A branch may have none, and then skips
 *     over a jump instead. That of {@link Machine#jump} is an {@link Trait#INDIRECT_JUMP} to {@code {t}}.
 */
public record Reach(long backward, long forward, @Nullable Form farther) {
    public boolean covers(long distance) {
        return distance >= -backward && distance <= forward;
    }
}
