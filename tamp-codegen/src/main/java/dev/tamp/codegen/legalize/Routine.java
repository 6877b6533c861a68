package dev.tamp.codegen.legalize;

/**
 * A function of the run-time library that does what no instruction does.
 *
 * @param usesIntegerRegisters whether floats travel to and from it as integers, whatever the calling convention says
 * @param givesPair whether it returns two values of the wanted type in consecutive registers, the wanted one second
 */
public record Routine(String name, boolean usesIntegerRegisters, boolean givesPair) {
    public static Routine ordinary(String name) {
        return new Routine(name, false, false);
    }
}
