package dev.tamp.codegen.abi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where everything in one signature travels.
 *
 * @param result if by reference, where the caller passes the address that it goes to
 * @param returnedAddress where the callee gives that address back, if it must
 * @param floatCount where the caller says how many float registers it used, if it must
 */
public record Placement(
        List<Location> parameters,
        Location result,
        Usage usage,
        @Nullable Piece returnedAddress,
        @Nullable Piece floatCount) {
    /**
     * What the arguments take up, which is where variadic ones start.
     *
     * @param stackAlignment the largest that a stack argument needs
     */
    public record Usage(int integerRegisters, int floatRegisters, long stackBytes, int stackAlignment) {}

    public Placement(List<Location> parameters, Location result, Usage usage) {
        this(parameters, result, usage, null, null);
    }
}
