package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.ADD;
import static dev.tamp.ir.Opcode.COMPARE_EXCHANGE;
import static dev.tamp.ir.Opcode.FCONVERT;
import static dev.tamp.ir.Opcode.FGT;
import static dev.tamp.ir.Opcode.FLT;
import static dev.tamp.ir.Opcode.FSQRT;
import static dev.tamp.ir.Opcode.FTOS;
import static dev.tamp.ir.Opcode.FTOU;
import static dev.tamp.ir.Opcode.FUNORDERED;
import static dev.tamp.ir.Opcode.MEMCOPY;
import static dev.tamp.ir.Opcode.MEMSET;
import static dev.tamp.ir.Opcode.MUL;
import static dev.tamp.ir.Opcode.SDIV;
import static dev.tamp.ir.Opcode.SREM;
import static dev.tamp.ir.Opcode.STOF;
import static dev.tamp.ir.Opcode.SUB;
import static dev.tamp.ir.Opcode.UDIV;
import static dev.tamp.ir.Opcode.UREM;
import static dev.tamp.ir.Opcode.UTOF;

import dev.tamp.codegen.abi.CallingConvention;
import dev.tamp.codegen.abi.FunctionLowering;
import dev.tamp.codegen.rewrite.Bits;
import dev.tamp.ir.Access;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The routines of libgcc, libatomic and libc that lowered code calls, each written as the IR operation it stands for. */
final class RuntimeLibrary {
    private static final Pattern EABI_CONVERSION = Pattern.compile("__aeabi_(u?l|f|d)2(u?lz|f|d)");
    private static final Pattern EABI_DIVISION = Pattern.compile("__aeabi_(u?)([il])div(mod)?");
    private static final Pattern ATOMIC = Pattern.compile("__atomic_(?:fetch_)?([a-z_]+)_\\d+");
    private static final Pattern LIBGCC = Pattern.compile("__([a-z]+?)((?:[sdt]i|[sdxt]f){1,2})[23]?");

    private final Builder builder;
    private final Type result;

    private RuntimeLibrary(Function function) {
        this.builder = new Builder(function);
        this.result = function.signature().callType(function.target());
    }

    /** A function of the module that does what {@code declaration} names. */
    static Function definition(Function declaration, IrModule module, CallingConvention convention) {
        String name = declaration.name();
        String ownName = name + "." + declaration.signature().callType(module.target());
        if (module.symbol(ownName) instanceof Function known) {
            return known;
        }
        Function function = module.newFunction(ownName, Symbol.Linkage.INTERNAL, declaration.signature());
        RuntimeLibrary library = new RuntimeLibrary(function);
        Value value = library.body(name);
        library.builder.returnValues(library.result == Type.VOID ? new Value[0] : new Value[] {value});
        FunctionLowering.run(function, convention);
        return function;
    }

    private Value body(String name) {
        Value first = builder.parameter(0);
        if (name.startsWith("mem")) {
            Opcode opcode = name.equals("memcpy") ? MEMCOPY : named(name);
            Value second = opcode == MEMSET ? builder.resize(second(), Type.I8, false) : second();
            return builder.emit(opcode, Type.VOID, Access.aligned(1), first, second, builder.parameter(2));
        }
        if (name.startsWith("sqrt")) {
            return builder.unary(FSQRT, first);
        }
        Matcher matcher = EABI_CONVERSION.matcher(name);
        if (matcher.matches()) {
            return eabiConversion(matcher.group(1), matcher.group(2), first);
        }
        if (matcher.usePattern(EABI_DIVISION).matches()) {
            boolean signed = matcher.group(1).isEmpty();
            Value quotient = builder.binary(signed ? SDIV : UDIV, first, second());
            return Bits.join(builder, List.of(quotient, builder.binary(signed ? SREM : UREM, first, second())), result);
        }
        if (matcher.usePattern(ATOMIC).matches()) {
            return atomic(matcher.group(1), first);
        }
        if (!matcher.usePattern(LIBGCC).matches() || !matcher.group(2).startsWith(Code.mode(first.type()))) {
            throw new IllegalArgumentException("no library has " + name + " for " + first.type());
        }
        return libgcc(matcher.group(1), first);
    }

    private Value second() {
        return builder.parameter(1);
    }

    private static Opcode named(String name) {
        return Opcode.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private Value eabiConversion(String from, String to, Value bits) {
        if (from.endsWith("l")) {
            Type number = to.equals("f") ? Type.F32 : Type.F64;
            return Bits.reinterpret(builder, builder.convert(from.equals("l") ? STOF : UTOF, number, bits), result);
        }
        Value number = Bits.reinterpret(builder, bits, from.equals("f") ? Type.F32 : Type.F64);
        return builder.convert(to.equals("lz") ? FTOS : FTOU, result, number);
    }

    private Value atomic(String action, Value address) {
        Access access = Access.atomic(1, Access.Ordering.SEQUENTIAL);
        return switch (action) {
            case "load" -> builder.load(result, address);
            case "store" -> builder.store(address, second());
            case "compare_exchange" -> {
                Value wanted = builder.parameter(2);
                Value expected = builder.load(wanted.type(), second());
                yield builder.store(
                        second(), builder.emit(COMPARE_EXCHANGE, wanted.type(), access, address, expected, wanted));
            }
            default -> builder.emit(named("atomic_" + action), result, access, address, second());
        };
    }

    private Value libgcc(String action, Value first) {
        return switch (action) {
            case "add", "sub", "mul", "div" -> {
                String prefix = first.type().isFloat() ? "f" : action.equals("div") ? "s" : "";
                yield builder.binary(named(prefix + action), first, second());
            }
            case "udiv" -> builder.binary(UDIV, first, second());
            case "mod" -> builder.binary(SREM, first, second());
            case "umod" -> builder.binary(UREM, first, second());
            case "clz", "ctz" -> builder.resize(builder.unary(named(action), first), result, false);
            case "extend", "trunc" -> builder.convert(FCONVERT, result, first);
            case "float" -> builder.convert(STOF, result, first);
            case "floatun" -> builder.convert(UTOF, result, first);
            case "fix" -> builder.convert(FTOS, result, first);
            case "fixuns" -> builder.convert(FTOU, result, first);
            case "unord" -> truth(FUNORDERED, first);
            case "eq", "ne", "lt", "le" -> order(first, 2);
            case "gt", "ge" -> order(first, -2);
            default -> throw new IllegalArgumentException("libgcc has no " + action);
        };
    }

    private Value order(Value first, int ifUnordered) {
        Value sign = builder.binary(SUB, truth(FGT, first), truth(FLT, first));
        return builder.binary(ADD, sign, builder.binary(MUL, truth(FUNORDERED, first), ifUnordered));
    }

    private Value truth(Opcode comparison, Value first) {
        return builder.resize(builder.binary(comparison, first, second()), result, false);
    }
}
