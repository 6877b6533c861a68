package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.ADD;
import static dev.tamp.ir.Opcode.AND;
import static dev.tamp.ir.Opcode.ATOMIC_ADD;
import static dev.tamp.ir.Opcode.ATOMIC_EXCHANGE;
import static dev.tamp.ir.Opcode.ATOMIC_SUB;
import static dev.tamp.ir.Opcode.COMPARE_EXCHANGE;
import static dev.tamp.ir.Opcode.EQ;
import static dev.tamp.ir.Opcode.LOAD;
import static dev.tamp.ir.Opcode.LSHR;
import static dev.tamp.ir.Opcode.OR;
import static dev.tamp.ir.Opcode.SHL;
import static dev.tamp.ir.Opcode.STORE;
import static dev.tamp.ir.Opcode.SUB;
import static dev.tamp.ir.Opcode.XOR;

import dev.tamp.codegen.rewrite.Bits;
import dev.tamp.codegen.rewrite.Rewrites;
import dev.tamp.ir.Access;
import dev.tamp.ir.AliasTag;
import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Rewrites the atomic operations that the target lacks: as loops around its compare-exchange, on the enclosing word if
 * it has none for narrow integers, and otherwise as calls to libatomic.
 */
final class AtomicExpansion {
    private static final double SUCCESS_PROBABILITY = 0.9;

    private final Code code;
    private final Builder builder;
    private final Legality legality;

    AtomicExpansion(Code code, Legality legality) {
        this.code = code;
        this.builder = code.builder();
        this.legality = legality;
    }

    boolean run() {
        List<Value> operations = Rewrites.findBackward(code.function(), legality::isUnsupportedAtomic);
        for (Value operation : operations) {
            builder.before(operation);
            Code.replace(operation, expand(operation));
        }
        return !operations.isEmpty();
    }

    private Value expand(Value operation) {
        Type type = Legality.accessedType(operation);
        if (operation.is(LOAD) || operation.is(STORE)) {
            return accessAsInteger(operation, Bits.integerLike(type));
        }
        if (operation.is(ATOMIC_SUB) && code.can(ATOMIC_ADD, type)) {
            Value negated = code.negate(operation.operand(1));
            return builder.emit(ATOMIC_ADD, type, operation.access(), operation.operand(0), negated);
        }
        if (code.can(COMPARE_EXCHANGE, type)) {
            return updateInLoop(operation, operation.operand(0), type, old -> updated(operation, old));
        }
        if (Legality.isNarrow(type) && code.can(COMPARE_EXCHANGE, Type.I32)) {
            return updateInWord(operation);
        }
        return operation.is(COMPARE_EXCHANGE) ? callCompareExchange(operation) : callUpdate(operation);
    }

    private Value accessAsInteger(Value operation, Type integer) {
        Value address = operation.operand(0);
        Access access = operation.access();
        boolean isInline = code.abilities().holds(integer);
        if (operation.is(STORE)) {
            Value bits = Bits.reinterpret(builder, operation.operand(1), integer);
            return isInline
                    ? builder.store(address, bits, access)
                    : code.call(name("store", integer), Type.VOID, address, bits, order(access.ordering()));
        }
        Value bits = isInline
                ? builder.load(integer, address, access)
                : code.call(name("load", integer), integer, address, order(access.ordering()));
        return Bits.reinterpret(builder, bits, operation.type());
    }

    /** What the operation leaves in memory that held {@code old}. */
    private Value updated(Value operation, Value old) {
        Value operand = operation.operand(1);
        return switch (operation.opcode()) {
            case ATOMIC_ADD -> builder.binary(ADD, old, operand);
            case ATOMIC_SUB -> builder.binary(SUB, old, operand);
            case ATOMIC_AND -> builder.binary(AND, old, operand);
            case ATOMIC_OR -> builder.binary(OR, old, operand);
            case ATOMIC_XOR -> builder.binary(XOR, old, operand);
            case ATOMIC_NAND -> builder.not(builder.binary(AND, old, operand));
            case COMPARE_EXCHANGE -> builder.select(builder.binary(EQ, old, operand), operation.operand(2), old);
            default -> operand;
        };
    }

    /** Retries until no other thread has changed the memory since it was read, and returns what it held. */
    private Value updateInLoop(Value operation, Value address, Type type, UnaryOperator<Value> update) {
        Access access = operation.access();
        return Rewrites.writeBlocksBefore(builder, operation, () -> {
            Block loop = builder.newBlock();
            Block done = builder.newBlock();
            builder.jump(loop, builder.load(type, address, Access.atomic(type.size(), Access.Ordering.RELAXED)));
            Value expected = loop.addParameter(type);
            builder.atEnd(loop);
            Access exchange = new Access(type.size(), access.isVolatile(), access.ordering(), AliasTag.ANY);
            Value found = builder.emit(COMPARE_EXCHANGE, type, exchange, address, expected, update.apply(expected));
            Rewrites.setProbability(
                    builder.branch(builder.binary(EQ, found, expected), done, loop), SUCCESS_PROBABILITY);
            loop.successor(1).setArguments(found);
            builder.atEnd(done);
            return found;
        });
    }

    private Value updateInWord(Value operation) {
        Type type = operation.type();
        Value address = operation.operand(0);
        int wordSize = Type.I32.size();
        Value byteIndex = code.resize(builder.binary(AND, address, wordSize - 1), Type.I32, false);
        Value shift = builder.binary(SHL, byteIndex, Integer.numberOfTrailingZeros(Byte.SIZE));
        Value others = builder.not(builder.binary(SHL, code.lowBits(Type.I32, type.bits()), shift));
        UnaryOperator<Value> field = word -> code.resize(builder.binary(LSHR, word, shift), type, false);
        return field.apply(updateInLoop(operation, builder.binary(AND, address, -wordSize), Type.I32, word -> {
            Value changed = code.resize(updated(operation, field.apply(word)), Type.I32, false);
            return builder.binary(OR, builder.binary(AND, word, others), builder.binary(SHL, changed, shift));
        }));
    }

    private Value callUpdate(Value operation) {
        String action = operation.opcode().toString().substring("atomic_".length());
        return code.call(
                name(operation.is(ATOMIC_EXCHANGE) ? action : "fetch_" + action, operation.type()),
                operation.type(),
                operation.operand(0),
                operation.operand(1),
                order(operation.access().ordering()));
    }

    private Value callCompareExchange(Value operation) {
        Type type = operation.type();
        Access.Ordering success = operation.access().ordering();
        Access.Ordering failure = switch (success) {
            case RELEASE -> Access.Ordering.RELAXED;
            case ACQUIRE_RELEASE -> Access.Ordering.ACQUIRE;
            default -> success;
        };
        Value expected = builder.newSlot(
                "expected", type.size(), code.function().target().alignmentOf(type));
        builder.store(expected, operation.operand(1));
        code.call(
                name("compare_exchange", type),
                Type.VOID,
                operation.operand(0),
                expected,
                operation.operand(2),
                order(success),
                order(failure));
        return builder.load(type, expected);
    }

    private static String name(String action, Type type) {
        return "__atomic_" + action + "_" + type.size();
    }

    /** The value of C's {@code memory_order}. */
    private Value order(Access.Ordering ordering) {
        int number = switch (ordering) {
            case NONE, RELAXED -> 0;
            case ACQUIRE -> 2;
            case RELEASE -> 3;
            case ACQUIRE_RELEASE -> 4;
            case SEQUENTIAL -> 5;
        };
        return code.constant(Type.I32, number);
    }
}
