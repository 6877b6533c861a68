package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.machine.CodeSizes;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.Invariant;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Places the words that instructions load relative to the program counter, in blocks of their own that nothing enters.
 *
 * <p>A pool comes after its users, as late as their reach allows: where control does not fall through if there is such
 * a place, and otherwise under a jump. The blocks must be in their final order, and sizes are upper bounds.
 */
final class LiteralPools {
    private static final int CORE_REACH = 4095;
    private static final int FLOAT_REACH = 1020;

    /** A jump over the pool, its alignment, and the IT block that must be finished first. */
    private static final int MARGIN = 8 * CodeSizes.INSTRUCTION;

    private final MachineFunction function;
    private final ThumbSizes sizes;
    private final List<MachineBlock> order = new ArrayList<>();
    private final List<MachineInstruction> pending = new ArrayList<>();
    private final Map<Invariant, Long> shared = new HashMap<>();
    private long position;

    /** The latest position at which the pending pool may start. */
    private long deadline = Long.MAX_VALUE;

    private long pendingBytes;
    private long count;

    private LiteralPools(MachineFunction function, ThumbSizes sizes) {
        this.function = function;
        this.sizes = sizes;
    }

    static void place(MachineFunction function, ThumbSizes sizes) {
        new LiteralPools(function, sizes).run();
    }

    private void run() {
        List<MachineBlock> blocks = List.copyOf(function.blocks());
        // By block, the bytes from its start to the next place for a pool.
        long[] stretch = new long[blocks.size() + 1];
        for (int i = blocks.size() - 1; i >= 0; i--) {
            stretch[i] = endsFlow(blocks, i) ? 0 : stretch[i + 1];
            for (MachineInstruction instruction : blocks.get(i).instructions()) {
                stretch[i] += sizes.atMost(instruction, blocks.get(i));
            }
        }
        for (int i = 0; i < blocks.size(); i++) {
            boolean isPlace = endsFlow(blocks, i);
            walk(blocks.get(i));
            if (i == blocks.size() - 1 || (isPlace && position + stretch[i + 1] > deadline)) {
                flush();
            }
        }
        function.setBlocks(order);
    }

    private static boolean endsFlow(List<MachineBlock> blocks, int index) {
        MachineBlock block = blocks.get(index);
        boolean fallsThrough = block.terminator().is(Form.JUMP)
                && index + 1 < blocks.size()
                && block.successor(0) == blocks.get(index + 1);
        return !fallsThrough && !block.terminator().has(Trait.BRANCH) && block.jumpTable() == null;
    }

    private void walk(MachineBlock block) {
        List<MachineInstruction> code = block.instructions();
        MachineBlock part = block;
        int start = 0;
        for (int i = 0; i < code.size(); i++) {
            MachineInstruction instruction = code.get(i);
            long size = sizes.atMost(instruction, part);
            if (position + size > deadline && !Twins.isConditional(instruction)) {
                MachineBlock rest = continuation(part);
                part.setInstructions(new ArrayList<>(code.subList(start, i)));
                part.instructions().add(new MachineInstruction(Form.JUMP, 0));
                order.add(part);
                position += CodeSizes.INSTRUCTION;
                flush();
                part = rest;
                start = i;
            }
            if (Literal.of(instruction) != null) {
                enter(instruction);
            }
            position += size;
        }
        part.setInstructions(start == 0 ? code : new ArrayList<>(code.subList(start, code.size())));
        order.add(part);
    }

    /** A new block that takes over the ways out of {@code block}, and becomes its only successor. */
    private MachineBlock continuation(MachineBlock block) {
        MachineBlock rest = function.newBlock(block.frequency(), block.loopDepth());
        rest.setInstructions(block.instructions());
        rest.successors().addAll(block.successors());
        rest.setJumpTable(block.jumpTable());
        block.setJumpTable(null);
        block.successors().clear();
        block.successors().add(new MachineBlock.Successor(rest, block.frequency()));
        return rest;
    }

    /** Numbers the instruction's literal. An earlier user of the same one has already set a tighter deadline. */
    private void enter(MachineInstruction user) {
        boolean isShareable = !Objects.requireNonNull(Literal.of(user)).isRelative();
        Long number = isShareable ? shared.putIfAbsent(Invariant.of(user), count) : null;
        user.immediate(number == null ? count++ : number);
        if (number == null) {
            pending.add(new MachineInstruction(ThumbForms.POOL_ENTRY, user.size())
                    .immediate(user.immediate())
                    .at(user.address()));
            pendingBytes += user.size();
            int reach = user.is(VfpForms.LITERAL) ? FLOAT_REACH : CORE_REACH;
            deadline = Math.min(deadline, position + reach - pendingBytes - MARGIN);
            if (pendingBytes > FLOAT_REACH / 2) {
                // A float that joined a larger pool might not reach its own place in it.
                deadline = position;
            }
        }
    }

    private void flush() {
        if (pending.isEmpty()) {
            return;
        }
        MachineBlock pool = function.newBlock(0, 0);
        pool.instructions().add(new MachineInstruction(ThumbForms.POOL_ALIGNMENT, 0));
        pool.instructions().addAll(pending);
        pool.instructions().add(new MachineInstruction(Form.UNREACHABLE, 0));
        order.add(pool);
        position += pendingBytes + WORD;
        pending.clear();
        shared.clear();
        pendingBytes = 0;
        deadline = Long.MAX_VALUE;
    }
}
