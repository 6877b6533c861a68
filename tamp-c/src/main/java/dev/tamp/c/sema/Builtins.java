package dev.tamp.c.sema;

import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.FunctionSymbol;
import dev.tamp.c.ast.Place;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.EnumType;
import dev.tamp.c.type.FloatingType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.c.type.VoidType;
import dev.tamp.ir.Access;
import dev.tamp.ir.Opcode;
import java.util.List;
import java.util.Set;

/** GCC's builtin functions: finds the family of each, and handles those about control, the stack and types. */
public final class Builtins {
    static final String PREFIX = "__builtin_";

    private static final Set<String> OWN = Set.of(
            "expect",
            "expect_with_probability",
            "constant_p",
            "unreachable",
            "trap",
            "alloca_with_align",
            "va_start",
            "va_end",
            "va_copy",
            "va_arg_pack",
            "va_arg_pack_len",
            "object_size",
            "dynamic_object_size",
            "prefetch",
            "setjmp",
            "longjmp",
            "tgmath",
            "frame_address",
            "return_address",
            "extract_return_addr",
            "assume_aligned",
            "classify_type",
            "complex",
            "shuffle",
            "shufflevector",
            "FUNCTION",
            "FILE",
            "LINE");

    /** How often an expected condition is taken to hold. */
    private static final float LIKELY = 0.99f;

    /** No less than a {@code jmp_buf} on any target. */
    private static final int JUMP_BUFFER_SIZE = 512;

    private final Sema sema;

    Builtins(Sema sema) {
        this.sema = sema;
    }

    static String stemOf(String name) {
        return name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : name;
    }

    public static boolean exists(String name) {
        String stem = stemOf(name);
        return name.startsWith(PREFIX)
                ? OWN.contains(stem)
                        || BitBuiltins.has(stem)
                        || FloatBuiltins.has(stem)
                        || OverflowBuiltins.has(stem)
                        || LibraryTable.find(stem) != null
                : AtomicBuiltins.has(name);
    }

    FloatBuiltins floats() {
        return new FloatBuiltins(sema);
    }

    /** A call of a builtin that {@link #exists}. */
    public Expr call(String name, List<Expr> arguments, int location) {
        BuiltinCall call = new BuiltinCall(sema, name, arguments, location);
        String stem = call.stem();
        if (OWN.contains(stem)) {
            return own(call);
        } else if (BitBuiltins.has(stem)) {
            return new BitBuiltins(sema).apply(call);
        } else if (FloatBuiltins.has(stem)) {
            return floats().apply(call);
        } else if (OverflowBuiltins.has(stem)) {
            return new OverflowBuiltins(sema).apply(call);
        }
        return name.startsWith(PREFIX)
                ? sema.library.callBuiltin(stem, arguments, location)
                : new AtomicBuiltins(sema, call).apply();
    }

    private Expr own(BuiltinCall call) {
        Operations operations = sema.operations;
        int location = call.location();
        PointerType pointer = sema.types.voidPointer();
        return switch (call.stem()) {
            case "expect" -> expect(call, LIKELY);
            case "expect_with_probability" ->
                expect(
                        call,
                        call.as(2, sema.types.floatType()) instanceof Expr.Literal given
                                ? Float.intBitsToFloat((int) given.value().low())
                                : LIKELY);
            case "constant_p" -> new QueryBuiltins(sema).isConstant(call.value(0));
            case "unreachable" -> operations.effect(Opcode.UNREACHABLE, null, List.of(), location);
            case "trap" -> operations.effect(Opcode.TRAP, null, List.of(), location);
            case "alloca_with_align" ->
                allocateOnStack(
                        call.as(0, sema.types.size()),
                        (int) Long.highestOneBit(Math.clamp(call.constant(1) / Byte.SIZE, 1, 1 << 28)),
                        pointer);
            case "va_start" -> {
                if (!sema.function(location).symbol().signature().isVariadic()) {
                    throw call.reject("is only allowed in a variadic function");
                }
                yield operations.effect(Opcode.VA_START, null, List.of(listAddress(call.written(0))), location);
            }
            case "va_end" -> sema.conversions.convert(listAddress(call.written(0)), VoidType.VOID);
            case "va_copy" ->
                operations.effect(
                        Opcode.MEMCOPY,
                        Access.aligned(sema.types.vaList().alignment()),
                        List.of(
                                listAddress(call.written(0)),
                                listAddress(call.written(1)),
                                sema.sizes.bytes(sema.types.vaList(), location)),
                        location);
            case "va_arg_pack", "va_arg_pack_len" -> argumentPack(call);
            case "tgmath" -> new TypeGenericMath(sema, call).apply();
            case "setjmp" -> saveContext(call);
            case "longjmp" -> restoreContext(call);
            case "object_size", "dynamic_object_size" ->
                new QueryBuiltins(sema).objectSize(call.as(0, constPointer()), call.constant(1), location);
            case "prefetch" ->
                afterRest(
                        call,
                        operations.effect(
                                Opcode.PREFETCH, Access.aligned(1), List.of(call.as(0, constPointer())), location));
            case "frame_address" -> askOfFrame(Opcode.FRAME_ADDRESS, call);
            case "return_address" -> askOfFrame(Opcode.RETURN_ADDRESS, call);
            case "extract_return_addr", "assume_aligned" ->
                afterRest(call, sema.conversions.convert(call.as(0, constPointer()), pointer));
            case "classify_type" -> Expr.Literal.of(typeClass(call.value(0).type()), sema.types.signedInt(), location);
            case "complex" -> {
                if (!(call.value(0).type() instanceof FloatingType real)) {
                    throw call.reject("needs floating operands");
                }
                yield sema.complexes.make(new ComplexType(real), call.value(0), call.as(1, real));
            }
            case "shuffle" ->
                call.arguments().size() > 2
                        ? sema.vectors.shuffle(call.value(0), call.value(1), call.value(2), location)
                        : operations.let(
                                call.value(0), lanes -> sema.vectors.shuffle(lanes, lanes, call.value(1), location));
            case "shufflevector" ->
                sema.vectors.select(
                        call.value(0),
                        call.value(1),
                        call.arguments().subList(2, call.arguments().size()),
                        location);
            case "LINE" ->
                Expr.Literal.of(
                        sema.diagnostics().sources().position(location).line(), sema.types.signedInt(), location);
            case "FILE" ->
                sema.conversions.value(sema.strings.string(
                        sema.diagnostics().sources().position(location).file(), location));
            default ->
                sema.conversions.value(
                        sema.strings.string(sema.function(location).symbol().name(), location));
        };
    }

    /** Frames are not chained, and GCC documents null as the answer where a caller's cannot be found. */
    private Expr askOfFrame(Opcode opcode, BuiltinCall call) {
        if (call.constant(0) == 0) {
            return new Expr.Intrinsic(opcode, null, List.of(), sema.types.voidPointer(), call.location());
        }
        sema.warn(Warning.FRAME_ADDRESS, call.location(), "'" + call.name() + "' gives null for a caller's frame");
        return Expr.Literal.of(0, sema.types.voidPointer(), call.location());
    }

    private Expr argumentPack(BuiltinCall call) {
        FunctionSymbol function = sema.function(call.location()).symbol();
        if (!function.has(AttributeKind.ALWAYS_INLINE) || !function.signature().isVariadic()) {
            throw call.reject("is only allowed in a variadic 'always_inline' function");
        }
        function.markForwarding();
        return new Expr.ArgumentPack(call.stem().equals("va_arg_pack_len"), sema.types.signedInt(), call.location());
    }

    /** The caller's five words are too few for the library, so the first points to a buffer in this frame. */
    private Expr saveContext(BuiltinCall call) {
        int location = call.location();
        sema.function(location);
        QualifiedType buffer = ArrayType.of(sema.types.plainChar().unqualified(), JUMP_BUFFER_SIZE)
                .unqualified()
                .alignedTo(sema.types.largestAlignment());
        Place storage = Place.Named.of(sema.entities.hidden(buffer, location), location);
        Expr address = sema.operations.store(
                firstWord(call), sema.places.address(storage, sema.types.voidPointer(), location));
        return sema.operations.callRuntime(
                withoutSignalMask("setjmp"), sema.types.signedInt(), List.of(address), location);
    }

    private Expr restoreContext(BuiltinCall call) {
        int location = call.location();
        List<Expr> arguments = List.of(sema.conversions.value(firstWord(call)), call.as(1, sema.types.signedInt()));
        return sema.operations.sequence(
                sema.operations.callRuntime(withoutSignalMask("longjmp"), VoidType.VOID, arguments, location),
                sema.operations.effect(Opcode.UNREACHABLE, null, List.of(), location));
    }

    private String withoutSignalMask(String function) {
        return sema.options.target().triple().isLinux() ? "_" + function : function;
    }

    private Place firstWord(BuiltinCall call) {
        PointerType word = sema.types.voidPointer();
        return new Place.Dereference(
                call.as(0, word), word.unqualified().with(QualifiedType.MAY_ALIAS), call.location());
    }

    private PointerType constPointer() {
        return sema.types.pointerTo(VoidType.VOID.unqualified().with(QualifiedType.CONST | QualifiedType.VOLATILE));
    }

    /** The result, after the effects of all arguments but the first. */
    private Expr afterRest(BuiltinCall call, Expr result) {
        Expr sequence = result;
        for (int i = call.arguments().size() - 1; i > 0; i--) {
            sequence = sema.operations.after(call.value(i), sequence);
        }
        return sequence;
    }

    private Expr expect(BuiltinCall call, float probability) {
        Expr value = call.as(0, sema.types.signedLong());
        if (value instanceof Expr.Literal || !(call.value(1) instanceof Expr.Literal expected)) {
            return afterRest(call, value);
        }
        float bounded = probability >= 0 ? Math.min(probability, 1) : 0;
        return new Expr.Expect(value, expected.value().isZero() ? 1 - bounded : bounded, value.type(), call.location());
    }

    private static int typeClass(CType type) {
        return switch (type) {
            case IntegerType _, EnumType _ -> 1;
            case PointerType _ -> 5;
            case FloatingType _ -> 8;
            case ComplexType _ -> 9;
            case RecordType record -> record.isUnion() ? 13 : 12;
            case VoidType _ -> 0;
            default -> -1;
        };
    }

    Expr allocateOnStack(Expr size, int alignment, PointerType type) {
        return new Expr.Intrinsic(
                Opcode.STACK_ALLOCATE, Access.aligned(alignment), List.of(size), type, size.location());
    }

    public Expr vaArg(Expr list, CType type, int location) {
        if (!type.isComplete() || type.hasVariableSize() || type instanceof ArrayType || type instanceof FunctionType) {
            throw sema.reject(location, "'va_arg' cannot read " + TypeNames.quoted(type));
        }
        sema.calls.checkPassable(type, location);
        return sema.conversions.convert(
                new Expr.VaArg(listAddress(list), sema.conversions.argumentType(type), location), type);
    }

    private Expr listAddress(Expr list) {
        CType type = sema.types.vaList();
        if (type instanceof ArrayType array) {
            Expr address = sema.conversions.value(list);
            if (address.type() instanceof PointerType pointer
                    && pointer.target().equals(array.element().type())) {
                return address;
            }
        } else if (list instanceof Place place && list.type().equals(type)) {
            return sema.places.address(place, sema.types.voidPointer(), list.location());
        }
        throw sema.reject(list.location(), "a 'va_list' is needed here");
    }
}
