package dev.tamp.codegen.allocate;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.FrameSlot;
import dev.tamp.codegen.machine.Invariant;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A virtual register after coalescing. Its {@link Piece}s share out the positions where it is live; wherever its piece
 * has no register, its value is in its slot or can be computed again.
 */
final class Variable {
    final int register;
    final Bank bank;
    final int size;
    final int[] ranges;
    final int[] uses;
    final List<Piece> pieces = new ArrayList<>(1);

    /** A copy of its only definition, if that may be repeated instead of a reload. */
    final @Nullable MachineInstruction recipe;

    @Nullable
    FrameSlot slot;

    Variable(MachineFunction function, Positions positions, int register, int[] ranges, int[] uses) {
        this.register = register;
        this.bank = function.bankOf(register);
        this.size = function.sizeOf(register);
        this.ranges = ranges;
        this.uses = uses;
        this.recipe = recipe(positions, uses);
    }

    private static @Nullable MachineInstruction recipe(Positions positions, int[] uses) {
        MachineInstruction definition = null;
        for (int use : uses) {
            if (Use.writes(use)) {
                MachineInstruction writer = positions.instruction(Use.index(use));
                if (!writer.isRematerializable()
                        || (definition != null && !Invariant.of(definition).equals(Invariant.of(writer)))) {
                    return null;
                }
                definition = writer;
            }
        }
        return definition == null ? null : definition.duplicate();
    }
}
