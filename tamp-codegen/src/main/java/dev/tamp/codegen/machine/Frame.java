package dev.tamp.codegen.machine;

/**
 * The shape of a stack frame. From the top, which is the stack pointer before the call, come the variadic save area,
 * the saved registers, locals, spills and outgoing arguments.
 *
 * @param savedRegisters the callee-saved registers that the function writes, the frame pointer among them if used
 * @param variadicBytes the size of the save area for variadic arguments
 * @param localBytes what locals, spills and outgoing arguments take up, a multiple of {@code localAlignment}
 */
public record Frame(
        long savedRegisters,
        long variadicBytes,
        long localBytes,
        int localAlignment,
        boolean hasCalls,
        boolean usesFramePointer) {
    public static long roundUp(long bytes, int alignment) {
        return (bytes + alignment - 1) & -alignment;
    }
}
