package dev.tamp.codegen.emit;

import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineInstruction;

/** Hears of a function's code as it is written, and may put labels and directives between its instructions. */
public interface CodeListener {
    CodeListener NONE = new CodeListener() {};

    /** Whether a debugger needs call-frame directives even without unwind tables. */
    default boolean needsCallFrames() {
        return false;
    }

    /** Comes right after the function's label. */
    default void start(Assembly out) {}

    /** Comes after the block's labels. */
    default void enter(MachineBlock block) {}

    default void before(Assembly out, MachineInstruction instruction) {}

    default void end(Assembly out) {}
}
