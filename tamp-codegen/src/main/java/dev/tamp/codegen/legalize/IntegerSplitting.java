package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.ASM;
import static dev.tamp.ir.Opcode.PTRADD;
import static dev.tamp.ir.Opcode.RESULT;
import static dev.tamp.ir.Opcode.STORE;
import static dev.tamp.ir.Opcode.TRUNC;
import static dev.tamp.ir.Opcode.UNDEF;

import dev.tamp.codegen.UnsupportedCodeException;
import dev.tamp.ir.Access;
import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each value of one integer type with its two halves.
 *
 * <p>Every block must be reachable, so that walking them in order meets a value before its users. Operations on the
 * type that {@link HalfArithmetic} lacks must have been expanded, and calls and switches lowered.
 */
final class IntegerSplitting {
    private final Code code;
    private final Builder builder;
    private final Type wide;
    private final Type half;
    private final HalfArithmetic arithmetic;
    private final @Nullable Halves[] halvesById;

    IntegerSplitting(Code code, Type wide) {
        this.code = code;
        this.builder = code.builder();
        this.wide = wide;
        this.half = Type.integerOfSize(wide.size() / 2);
        this.arithmetic = new HalfArithmetic(code, half);
        this.halvesById = new Halves[code.function().valueCount()];
    }

    void run() {
        List<Block> blocks = new BlockOrder(code.function()).blocks();
        for (Block block : blocks) {
            for (int i = 0, count = block.parameters().size(); i < count; i++) {
                Value parameter = block.parameters().get(i);
                if (parameter.type() == wide) {
                    halvesById[parameter.id()] = new Halves(block.addParameter(half), block.addParameter(half));
                }
            }
            for (Value instruction : block) {
                if (involvesWide(instruction)) {
                    builder.before(instruction);
                    split(instruction);
                }
            }
            block.successors().forEach(this::passHalves);
        }
        for (Block block : blocks) {
            block.removeParameters(parameter -> parameter.type() == wide);
        }
    }

    private boolean involvesWide(Value instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i).type() == wide) {
                return true;
            }
        }
        return instruction.type() == wide;
    }

    private void passHalves(Edge edge) {
        List<Value> added = new ArrayList<>();
        for (int i = 0; i < edge.argumentCount(); i++) {
            if (edge.argument(i).type() == wide) {
                Halves halves = halvesOf(edge.argument(i));
                Collections.addAll(added, halves.low(), halves.high());
            }
        }
        if (!added.isEmpty()) {
            added.addAll(0, Arrays.asList(edge.arguments()));
            edge.setArguments(added.toArray(new Value[0]));
        }
    }

    private Halves halvesOf(Value value) {
        if (value.isConstant()) {
            Constant constant = value.constant();
            long high = wide == Type.I128 ? constant.high() : constant.low() >> half.bits();
            return new Halves(code.constant(half, constant.low()), code.constant(half, high));
        }
        if (value.is(UNDEF)) {
            Value undefined = code.function().undefined(half);
            return new Halves(undefined, undefined);
        }
        return Objects.requireNonNull(halvesById[value.id()]);
    }

    private void split(Value instruction) {
        if (instruction.is(ASM) || instruction.is(RESULT)) {
            throw new UnsupportedCodeException(instruction, "an asm operand wider than a register");
        }
        if (instruction.type() == wide) {
            halvesById[instruction.id()] = compute(instruction);
            instruction.remove();
        } else if (instruction.is(STORE)) {
            Halves stored = halvesOf(instruction.operand(1));
            Value address = instruction.operand(0);
            builder.store(address, stored.low(), instruction.access());
            builder.store(upperAddress(address), stored.high(), upperAccess(instruction));
            instruction.remove();
        } else if (instruction.is(TRUNC)) {
            instruction.replaceWith(code.resize(halvesOf(instruction.operand(0)).low(), instruction.type(), false));
        } else {
            instruction.replaceWith(arithmetic.compare(
                    instruction.opcode(), halvesOf(instruction.operand(0)), halvesOf(instruction.operand(1))));
        }
    }

    private Halves compute(Value instruction) {
        Opcode opcode = instruction.opcode();
        Value first = instruction.operand(0);
        return switch (opcode) {
            case LOAD ->
                new Halves(
                        builder.load(half, first, instruction.access()),
                        builder.load(half, upperAddress(first), upperAccess(instruction)));
            case ZEXT -> new Halves(code.resize(first, half, false), code.constant(half, 0));
            case SEXT -> {
                Value low = code.resize(first, half, true);
                yield new Halves(low, code.signMask(low));
            }
            case SELECT -> arithmetic.select(first, halvesOf(instruction.operand(1)), halvesOf(instruction.operand(2)));
            case CLZ, CTZ, POPCOUNT, BSWAP -> arithmetic.unary(opcode, halvesOf(first));
            default -> arithmetic.binary(opcode, halvesOf(first), halvesOf(instruction.operand(1)));
        };
    }

    /** Adds to a constant offset instead of stacking another on it, so that both halves can share a base register. */
    private Value upperAddress(Value address) {
        return address.is(PTRADD) && address.operand(1).isConstant()
                ? builder.offset(address.operand(0), address.operand(1).immediate() + half.size())
                : builder.offset(address, half.size());
    }

    private Access upperAccess(Value instruction) {
        return instruction.access().atOffset(half.size());
    }
}
