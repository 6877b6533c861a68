package dev.tamp.opt.rules;

import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.KnownBits;
import dev.tamp.opt.analysis.UseCounts;
import dev.tamp.opt.edit.Folder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Applies rules to each instruction, operands first, and to each instruction that a rule builds. */
final class Rewriter {
    /** Rules that feed each other without end would stop here. */
    private static final int DEEPEST = 24;

    /** A rewrite that rules cannot express. */
    @FunctionalInterface
    interface Special {
        /** A value to replace the instruction with, or null. */
        @Nullable
        Value apply(Value instruction, Rewriter rewriter);
    }

    private final Function function;
    private final RuleSet rules;
    private final Special special;
    private final KnownBits bits;
    private final Builder builder;
    private final @Nullable Match[] matches = new Match[DEEPEST];
    /** Kept up to date for profit's sake only: no rule's soundness depends on it. */
    private int[] useCounts;

    private int depth;
    private boolean changed;

    Rewriter(Function function, UseCounts counts, RuleSet rules, Special special) {
        this.function = function;
        this.rules = rules;
        this.special = special;
        bits = new KnownBits(function);
        builder = new Builder(function);
        useCounts = counts.toArray();
    }

    boolean run(BlockOrder order) {
        for (Block block : order.blocks()) {
            for (Value instruction : block) {
                if (instruction.opcode().isPure()) {
                    builder.before(instruction);
                    simplify(instruction);
                }
            }
        }
        return changed;
    }

    KnownBits bits() {
        return bits;
    }

    Value constant(Constant constant) {
        return function.constant(constant);
    }

    Value constant(Type type, long value) {
        return function.constant(type, value);
    }

    boolean isUsedOnce(Value value) {
        return value.id() >= useCounts.length || useCounts[value.id()] <= 1;
    }

    /** The simplest value for an operation, which is written before the instruction being rewritten if need be. */
    Value make(Opcode opcode, Type type, @Nullable Flag flag, Value... operands) {
        Value instruction = builder.emit(opcode, type, null, operands);
        if (flag != null) {
            instruction.with(flag);
        }
        countOperands(instruction, 1);
        return simplify(instruction);
    }

    Value make(Opcode opcode, Value left, Value right) {
        return make(opcode, opcode.isComparison() ? Type.BOOL : left.type(), null, left, right);
    }

    private void countOperands(Value instruction, int change) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            count(instruction.operand(i), change);
        }
    }

    private int count(Value value, int change) {
        if (value.id() >= useCounts.length) {
            useCounts = Arrays.copyOf(useCounts, function.valueCount() * 2);
        }
        useCounts[value.id()] += change;
        return useCounts[value.id()];
    }

    private Value simplify(Value instruction) {
        if (depth == DEEPEST) {
            return instruction;
        }
        depth++;
        Value better = improve(instruction);
        depth--;
        if (better == null) {
            return instruction;
        }
        count(better, count(instruction, 0));
        release(instruction);
        instruction.replaceWith(better);
        changed = true;
        return better;
    }

    private void release(Value instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            if (count(operand, -1) == 0 && operand.opcode().isPure()) {
                release(operand);
            }
        }
    }

    private @Nullable Value improve(Value instruction) {
        Value folded = instruction.operand(0).isConstant() ? Folder.fold(instruction, operand -> operand) : null;
        if (folded != null) {
            return folded;
        }
        putConstantLast(instruction);
        Match match = matches[depth - 1];
        if (match == null) {
            match = new Match(this);
            matches[depth - 1] = match;
        }
        for (Rule rule : rules.candidatesFor(instruction)) {
            if (match.attempt(rule, instruction)) {
                // The instruction is about to go, so its operands must not seem shared with what replaces it.
                countOperands(instruction, -1);
                Value result = match.build(rule.result(), instruction.type());
                countOperands(instruction, 1);
                return result;
            }
        }
        return special.apply(instruction, this);
    }

    private void putConstantLast(Value instruction) {
        Opcode opcode = instruction.opcode();
        Value first = instruction.operand(0);
        if (first.isConstant() && (opcode.isCommutative() || opcode.isComparison())) {
            if (!opcode.isCommutative()) {
                instruction.rewrite(opcode.swapped(), null, first, instruction.operand(1));
            }
            instruction.setOperand(0, instruction.operand(1));
            instruction.setOperand(1, first);
            changed = true;
        }
    }
}
