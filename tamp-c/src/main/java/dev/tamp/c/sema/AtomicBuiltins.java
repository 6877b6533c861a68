package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VoidType;
import dev.tamp.ir.Access;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code __atomic} and {@code __sync} builtins. Each works on its object's bits as an unsigned integer. */
final class AtomicBuiltins {
    private static final Pattern UPDATE = Pattern.compile(
            "__(?:atomic|sync)_(?:fetch_(?:and_)?(add|sub|and|or|xor|nand)|(add|sub|and|or|xor|nand)_(?:and_)?fetch)");
    private static final Pattern OTHER = Pattern.compile(
            "__atomic_((load|store|exchange|compare_exchange)(_n)?|test_and_set|clear|(thread|signal)_fence|(always|is)_lock_free)"
                    + "|__sync_((bool|val)_compare_and_swap|lock_test_and_set|lock_release|synchronize)");

    /** By the values of {@code __ATOMIC_RELAXED} and its kin. */
    private static final List<Access.Ordering> ORDERINGS = List.of(
            Access.Ordering.RELAXED,
            Access.Ordering.ACQUIRE,
            Access.Ordering.ACQUIRE,
            Access.Ordering.RELEASE,
            Access.Ordering.ACQUIRE_RELEASE,
            Access.Ordering.SEQUENTIAL);

    private final Sema sema;
    private final Operations operations;
    private final BuiltinCall call;
    private final int location;

    AtomicBuiltins(Sema sema, BuiltinCall call) {
        this.sema = sema;
        this.call = call;
        operations = sema.operations;
        location = call.location();
    }

    static boolean has(String name) {
        return name.startsWith("__")
                && (UPDATE.matcher(name).matches() || OTHER.matcher(name).matches());
    }

    Expr apply() {
        Matcher update = UPDATE.matcher(call.name());
        if (update.matches()) {
            return update(Objects.requireNonNullElse(update.group(1), update.group(2)), update.group(1) != null);
        }
        return switch (call.name().substring(call.name().indexOf('_', 2) + 1)) {
            case "load_n" -> fromBits(access(Opcode.LOAD, 1));
            case "load" -> deliver(1, access(Opcode.LOAD, 2));
            case "store_n" -> access(Opcode.STORE, 2, operand(1));
            case "store" -> access(Opcode.STORE, 2, pointee(1));
            case "exchange_n", "lock_test_and_set" -> fromBits(access(Opcode.ATOMIC_EXCHANGE, 2, operand(1)));
            case "exchange" -> deliver(2, access(Opcode.ATOMIC_EXCHANGE, 3, pointee(1)));
            case "compare_exchange_n" -> compareExchange(operand(2));
            case "compare_exchange" -> compareExchange(pointee(2));
            case "val_compare_and_swap" -> fromBits(access(Opcode.COMPARE_EXCHANGE, 3, operand(1), operand(2)));
            case "bool_compare_and_swap" ->
                truth(operations.let(
                        operand(1),
                        expected -> operations.compare(
                                Opcode.EQ,
                                access(Opcode.COMPARE_EXCHANGE, 3, expected, operand(2)),
                                expected,
                                location)));
            case "test_and_set" -> truth(access(Opcode.ATOMIC_EXCHANGE, 1, Expr.Literal.of(1, bits(), location)));
            case "clear", "lock_release" -> access(Opcode.STORE, 1, Expr.Literal.of(0, bits(), location));
            case "thread_fence", "synchronize" ->
                operations.effect(Opcode.FENCE, Access.atomic(1, ordering(0)), List.of(), location);
            case "signal_fence" ->
                operations.effect(Opcode.FENCE, Access.atomic(1, Access.Ordering.RELAXED), List.of(), location);
            default ->
                truth(sema.constants.truth(
                        Long.bitCount(call.constant(0)) == 1
                                && call.constant(0) <= sema.types.voidPointer().size(),
                        location));
        };
    }

    private CType objectType() {
        if (!(call.value(0).type() instanceof PointerType pointer)) {
            throw call.reject("needs a pointer");
        }
        boolean isFlag =
                call.name().equals("__atomic_test_and_set") || call.name().equals("__atomic_clear");
        return isFlag ? sema.types.plainChar() : pointer.target();
    }

    private IntegerType bits() {
        long size = objectType().size();
        if (!objectType().isComplete()
                || objectType() instanceof FunctionType
                || objectType() instanceof ArrayType
                || Long.bitCount(size) != 1
                || size > Type.I128.size()) {
            throw call.reject("is not supported for " + TypeNames.quoted(objectType()));
        }
        return sema.types.integerOfSize(size, false);
    }

    /** An order that is not a constant is met by the strongest. */
    private Access.Ordering ordering(int index) {
        return call.name().startsWith("__atomic") && call.value(index) instanceof Expr.Literal order
                ? ORDERINGS.get((int) Math.min(order.value().low() & 0xff, ORDERINGS.size() - 1))
                : Access.Ordering.SEQUENTIAL;
    }

    private Expr access(Opcode opcode, int orderIndex, Expr... values) {
        List<Expr> operands = new ArrayList<>(List.of(call.value(0)));
        Collections.addAll(operands, values);
        Access.Ordering ordering = ordering(orderIndex);
        boolean isInvalid = opcode == Opcode.LOAD
                ? ordering == Access.Ordering.RELEASE
                : opcode == Opcode.STORE && ordering == Access.Ordering.ACQUIRE;
        boolean isBoth =
                ordering == Access.Ordering.ACQUIRE_RELEASE && (opcode == Opcode.LOAD || opcode == Opcode.STORE);
        Access access = Access.atomic((int) bits().size(), isInvalid || isBoth ? Access.Ordering.SEQUENTIAL : ordering);
        Expr result =
                new Expr.Intrinsic(opcode, access, operands, opcode == Opcode.STORE ? VoidType.VOID : bits(), location);
        for (int i = orderIndex; i < call.arguments().size() && call.name().startsWith("__atomic"); i++) {
            result = operations.after(call.value(i), result);
        }
        return result;
    }

    private Expr operand(int index) {
        Expr value = call.value(index);
        return value.type().isInteger() && objectType() instanceof PointerType
                ? sema.conversions.convert(value, bits())
                : operations.reinterpret(call.as(index, objectType()), bits());
    }

    /** The bits that a pointer argument points to. */
    private Place bitsAt(Expr pointer) {
        if (!(pointer.type() instanceof PointerType type) || type.target().size() != bits().size()) {
            throw call.reject("needs pointers to objects of one size");
        }
        return new Place.Dereference(
                pointer,
                bits().unqualified()
                        .with(QualifiedType.MAY_ALIAS)
                        .alignedTo(type.pointee().alignment()),
                location);
    }

    private Expr pointee(int index) {
        return sema.conversions.value(bitsAt(call.value(index)));
    }

    private Expr deliver(int index, Expr value) {
        return sema.conversions.convert(operations.store(bitsAt(call.value(index)), value), VoidType.VOID);
    }

    private Expr fromBits(Expr value) {
        return operations.reinterpret(value, objectType());
    }

    private Expr truth(Expr value) {
        return sema.conversions.convert(value, sema.types.bool());
    }

    /** The expected value is written back only on failure, since after success another thread may own it. */
    private Expr compareExchange(Expr desired) {
        return truth(operations.let(
                call.value(1), desired, (pointer, replacement) -> exchangeIfHolds(bitsAt(pointer), replacement)));
    }

    private Expr exchangeIfHolds(Place expectation, Expr replacement) {
        return operations.let(sema.conversions.value(expectation), expected -> {
            Expr exchange = access(Opcode.COMPARE_EXCHANGE, 4, expected, replacement);
            return operations.let(exchange, found -> {
                Expr succeeded = operations.compare(Opcode.EQ, found, expected, location);
                Expr failure = operations.sequence(
                        operations.store(expectation, found), sema.constants.truth(false, location));
                return operations.choose(succeeded, sema.constants.truth(true, location), failure, location);
            });
        });
    }

    private Expr update(String operation, boolean yieldsOld) {
        if (!objectType().isInteger() && !(objectType() instanceof PointerType)) {
            throw call.reject("needs an integer or a pointer to update");
        }
        String name = operation.toUpperCase(Locale.ROOT);
        return fromBits(operations.let(operand(1), value -> {
            Expr old = access(Opcode.valueOf("ATOMIC_" + name), 2, value);
            if (yieldsOld) {
                return old;
            }
            return operation.equals("nand")
                    ? operations.binary(Opcode.XOR, operations.binary(Opcode.AND, old, value), -1)
                    : operations.binary(Opcode.valueOf(name), old, value);
        }));
    }
}
