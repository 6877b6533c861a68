package dev.tamp.opt.analysis;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Block;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The object that each address in a function points into, and which objects' addresses escape.
 *
 * <p>An address keeps its object through {@link Opcode#PTRADD}, and through parameters and selects whose inputs all
 * have the same one. Any use but those, an access or a comparison lets the object escape.
 */
public final class Provenance {
    private final Function function;
    private final @Nullable Value[] origins;

    /** By {@link Opcode#PTRADD}, the value that its chain starts from, so that long chains are walked once. */
    private final @Nullable Value[] chainStarts;

    private final boolean[] escapes;
    private final boolean[] mayChange;

    public Provenance(Function function, BlockOrder order) {
        this.function = function;
        origins = new Value[function.valueCount()];
        chainStarts = new Value[origins.length];
        escapes = new boolean[origins.length];
        mayChange = new boolean[origins.length];
        List<Value> merges = new ArrayList<>();
        for (Block block : order.blocks()) {
            if (block != function.entry()) {
                merges.addAll(block.parameters());
            }
            for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.is(Opcode.SELECT)) {
                    merges.add(instruction);
                } else if (instruction.is(Opcode.PTRADD)) {
                    chainStarts[instruction.id()] = chainStart(instruction.operand(0));
                }
            }
        }
        merges.removeIf(merge -> merge.type() != function.target().pointerType());
        resolve(merges);
        for (Block block : order.blocks()) {
            for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    noteUse(instruction, i);
                }
            }
            for (Edge edge : block.successors()) {
                for (int i = 0; i < edge.argumentCount(); i++) {
                    noteFlow(edge.argument(i), edge.to().parameters().get(i));
                }
            }
        }
    }

    /** Assumes at first that each merge has the object of its first input, and then withdraws what does not hold. */
    private void resolve(List<Value> merges) {
        for (Value merge : merges) {
            origins[merge.id()] = function.entry().terminator();
        }
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Value merge : merges) {
                Value old = origins[merge.id()];
                Value common = old == merge ? merge : commonOrigin(merge);
                if (common != old) {
                    origins[merge.id()] = old == function.entry().terminator() ? common : merge;
                    changed = true;
                }
            }
        }
    }

    private Value commonOrigin(Value merge) {
        Value unknownYet = function.entry().terminator();
        Value common = unknownYet;
        int count = merge.is(Opcode.SELECT) ? 2 : merge.block().predecessors().size();
        for (int i = 0; i < count; i++) {
            Value input = originOf(
                    merge.is(Opcode.SELECT)
                            ? merge.operand(i + 1)
                            : merge.block().predecessors().get(i).argument((int) merge.immediate()));
            if (input != unknownYet) {
                if (!isObject(input) || (common != unknownYet && common != input)) {
                    return merge;
                }
                common = input;
            }
        }
        return common;
    }

    /** Whether the value is the address of an object, or an argument. */
    private boolean isObject(Value origin) {
        return isDistinctObject(origin) || isArgument(origin);
    }

    /** Whether the value is the address of an object that overlaps no other such object. */
    public boolean isDistinctObject(Value origin) {
        return origin.detail() instanceof Global || isOwnObject(origin);
    }

    /** Whether the value is the address of an object that, at first, nothing else may reach. */
    public boolean isOwnObject(Value origin) {
        Function callee = origin.directCallee();
        return diesOnReturn(origin)
                || origin.has(Flag.NO_ALIAS)
                || (callee != null && callee.has(Function.Attribute.MALLOC));
    }

    public boolean diesOnReturn(Value origin) {
        return origin.is(Opcode.SLOT)
                || origin.is(Opcode.STACK_ALLOCATE)
                || (isArgument(origin)
                        && function.signature().parameters().get((int) origin.immediate())
                                instanceof AbiType.Aggregate);
    }

    public boolean isArgument(Value origin) {
        return origin.is(Opcode.PARAMETER) && origin.block() == function.entry();
    }

    /** The address of the object, if that is known, and otherwise a value that the address derives from. */
    public Value originOf(Value address) {
        Value origin = chainStart(address);
        Value merged = origin.id() < origins.length ? origins[origin.id()] : null;
        return merged != null ? merged : origin;
    }

    private Value chainStart(Value address) {
        Value known = address.id() < chainStarts.length ? chainStarts[address.id()] : null;
        return Address.origin(known == null ? address : known.resolved());
    }

    private void noteUse(Value user, int index) {
        Value operand = user.operand(index);
        if (operand.type() != function.target().pointerType() || operand.isConstant()) {
            return;
        }
        switch (user.opcode()) {
            case PREFETCH -> {}
            case LOAD -> mayChange[originOf(operand).id()] |= !user.access().isPlain();
            case PTRADD -> escapes[originOf(operand).id()] |= index == 1;
            case SELECT -> noteFlow(operand, user);
            case STORE, MEMSET ->
                (index == 0 ? mayChange : escapes)[originOf(operand).id()] = true;
            case MEMCOPY, MEMMOVE -> {
                mayChange[originOf(operand).id()] |=
                        index == 0 || !user.access().isPlain();
                escapes[originOf(operand).id()] |= index == 2;
            }
            case CALL -> {
                List<AbiType> parameters = user.signature().parameters();
                if (index > parameters.size()) {
                    mayChange[originOf(operand).id()] = true;
                } else if (index == 0 || !(parameters.get(index - 1) instanceof AbiType.Aggregate)) {
                    escapes[originOf(operand).id()] = true;
                }
            }
            case RETURN ->
                escapes[originOf(operand).id()] |= !function.signature().returnsAggregate();
            default -> escapes[originOf(operand).id()] |= !user.opcode().isComparison();
        }
    }

    private void noteFlow(Value input, Value merge) {
        Value origin = originOf(input);
        escapes[origin.id()] |= origin != originOf(merge);
    }

    /** Whether an address of unknown origin, here or in a callee, may have come from this function's use of it. */
    public boolean escapes(Value origin) {
        return origin.id() >= escapes.length || escapes[origin.id()];
    }

    /** Whether the function writes through an address with this origin, or reads as if something else did. */
    public boolean mayChange(Value origin) {
        return mayChange[origin.id()];
    }
}
