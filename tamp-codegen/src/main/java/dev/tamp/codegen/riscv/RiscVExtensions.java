package dev.tamp.codegen.riscv;

import dev.tamp.codegen.select.KnownExtensions;
import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Decides where integers must be extended.
 *
 * <p>RV64 compares and passes a 32-bit value as its sign extension, and has instructions that give one. Those seldom
 * compress, and a truncation costs one. So a value is <em>filled</em> in this way only if some user reads its upper half;
 * bitwise operations, truncations and block parameters pass that need on to their operands. One that
 * need not be filled, and is extended by zeros, is <em>cleared</em> instead if that takes only an unsigned load.
 */
final class RiscVExtensions {
    private final KnownExtensions known;
    private final int word;
    private final BitSet filled = new BitSet();
    private final BitSet cleared = new BitSet();
    private final Deque<Value> pending = new ArrayDeque<>();

    RiscVExtensions(Function function) {
        known = new KnownExtensions(function);
        word = function.target().pointerSize();
        if (word == Long.BYTES) {
            findNeeds(function);
        }
    }

    private void findNeeds(Function function) {
        List<Value> zeroExtended = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Value user = block.first(); user != null; user = user.next()) {
                if (readsUpperHalves(user)) {
                    needOperands(user);
                } else if (user.is(Opcode.ZEXT) && user.operand(0).type() == Type.I32) {
                    zeroExtended.add(user.operand(0));
                }
            }
        }
        while (!pending.isEmpty()) {
            passOn(pending.removeLast());
        }
        for (Value value : zeroExtended) {
            if (value.is(Opcode.AND) && (clearLoad(value.operand(1)) || clearLoad(value.operand(0)))) {
                cleared.set(value.id());
            }
            clearLoad(value);
        }
    }

    private boolean clearLoad(Value value) {
        boolean isPossible = value.is(Opcode.LOAD) && !filled.get(value.id());
        if (isPossible) {
            cleared.set(value.id());
        }
        return isPossible;
    }

    /** Whether the value is an I32 whose whole register matters, since its upper half is zero. */
    boolean isCleared(Value value) {
        return !value.isFloating() && cleared.get(value.id());
    }

    private boolean readsUpperHalves(Value user) {
        return switch (user.opcode().kind()) {
            case INTEGER_BINARY, ATOMIC_UPDATE -> false;
            case CONVERSION ->
                isKnownExtension(user)
                        || (user.is(Opcode.SEXT) && user.operand(0).type() == Type.I32);
            default -> !user.is(Opcode.STORE);
        };
    }

    private void passOn(Value value) {
        switch (value.opcode()) {
            case PARAMETER -> {
                for (Edge edge : value.block().predecessors()) {
                    need(edge.argument((int) value.immediate()));
                }
            }
            case AND -> {
                Value mask = value.operand(1);
                if (!mask.isIntegerConstant() || mask.immediate() < 0) {
                    needOperands(value);
                }
            }
            case OR, XOR, TRUNC -> needOperands(value);
            default -> {}
        }
    }

    private void needOperands(Value user) {
        for (int i = 0; i < user.operandCount(); i++) {
            need(user.operand(i));
        }
    }

    private void need(Value value) {
        if (value.type().size() < word && !value.isFloating() && !filled.get(value.id())) {
            filled.set(value.id());
            pending.add(value);
        }
    }

    /** The size to add, subtract or shift left at, whose result's low bits are the same at either. */
    int sizeFor(Value result) {
        return filled.get(result.id()) ? Integer.BYTES : word;
    }

    boolean loadsSigned(Value load) {
        return load.type().size() >= Integer.BYTES ? !isCleared(load) : known.isSignExtended(load);
    }

    private boolean isNeverNegative(Value value) {
        return known.unsignedBits(value) < value.type().bits();
    }

    /** Whether the value is a conversion whose result its operand's register holds already. */
    boolean isFree(Value value) {
        if (value.is(Opcode.TRUNC)) {
            Value source = value.operand(0);
            return !filled.get(value.id()) || source.type() != Type.I64 || known.signedBits(source) <= Integer.SIZE;
        }
        return isKnownExtension(value)
                || (value.is(Opcode.SEXT) && value.operand(0).type() == Type.I32)
                || (value.is(Opcode.ZEXT) && isCleared(value.operand(0)));
    }

    private boolean isKnownExtension(Value value) {
        if (value.is(Opcode.ZEXT)) {
            return known.isZeroExtended(value.operand(0))
                    || (value.operand(0).type() == Type.I32 && isNeverNegative(value.operand(0)));
        }
        return value.is(Opcode.SEXT) && known.isSignExtended(value.operand(0));
    }
}
