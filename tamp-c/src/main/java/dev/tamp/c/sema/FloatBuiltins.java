package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.FloatingType;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.eval.FloatText;
import dev.tamp.ir.eval.SoftFloat;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The builtins that make special floating values, and that classify and compare without raising an exception. */
final class FloatBuiltins {
    private static final Pattern NAME = Pattern.compile(
            "(huge_val|inf|nans|nan|isnan|isinf_sign|isinf|isfinite|finite|isnormal|signbit|fpclassify"
                    + "|isgreaterequal|isgreater|islessequal|islessgreater|isless|isunordered)(f|l|q|f32x?|f64x?|f128|)");

    private final Sema sema;
    private final Operations operations;

    FloatBuiltins(Sema sema) {
        this.sema = sema;
        operations = sema.operations;
    }

    static boolean has(String stem) {
        return NAME.matcher(stem).matches();
    }

    Expr apply(BuiltinCall call) {
        Matcher name = NAME.matcher(call.stem());
        FloatingType type = name.matches() ? sema.types.floatingWithSuffix(name.group(2)) : null;
        if (type == null) {
            throw call.reject("is not supported on this target");
        }
        String what = name.group(1);
        return switch (what) {
            case "huge_val", "inf" -> new Expr.Literal(SoftFloat.infinity(type.format(), false), type, call.location());
            case "nan", "nans" ->
                new Expr.Literal(
                        SoftFloat.nan(type.format(), what.equals("nan"), payload(call)), type, call.location());
            case "fpclassify" -> operations.let(operand(call, 5), x -> classify(call, x));
            case "isgreater" -> compare(call, Opcode.FGT);
            case "isgreaterequal" -> compare(call, Opcode.FGE);
            case "isless" -> compare(call, Opcode.FLT);
            case "islessequal" -> compare(call, Opcode.FLE);
            case "isunordered" -> compare(call, Opcode.FUNORDERED);
            case "islessgreater" ->
                withOperands(
                        call,
                        (a, b) -> sema.conditions.logical(
                                false, compare(Opcode.FLT, a, b), compare(Opcode.FGT, a, b), call.location()));
            default ->
                operations.let(name.group(2).isEmpty() ? operand(call, 0) : call.as(0, type), x -> test(what, x));
        };
    }

    private static BigInteger payload(BuiltinCall call) {
        if (call.written(0) instanceof Place.StringLiteral string
                && string.text().matches("0[xX]\\p{XDigit}{1,32}|0[0-7]{0,40}|[1-9]\\d{0,40}|")) {
            String digits = string.text().toLowerCase(Locale.ROOT);
            return digits.startsWith("0x")
                    ? new BigInteger(digits.substring(2), 16)
                    : new BigInteger("0" + digits, digits.startsWith("0") ? 8 : 10);
        }
        throw call.reject("needs a string literal that holds a number");
    }

    private static Expr operand(BuiltinCall call, int index) {
        if (!(call.value(index).type() instanceof FloatingType)) {
            throw call.reject("needs a floating operand");
        }
        return call.value(index);
    }

    private Expr withOperands(BuiltinCall call, BiFunction<Expr, Expr, Expr> body) {
        if (!call.value(0).type().isReal()
                || !call.value(1).type().isReal()
                || !(sema.conversions.commonArithmetic(call.value(0), call.value(1)) instanceof FloatingType type)) {
            throw call.reject("needs floating operands");
        }
        return operations.let(call.as(0, type), call.as(1, type), body);
    }

    private Expr compare(BuiltinCall call, Opcode opcode) {
        return withOperands(call, (a, b) -> compare(opcode, a, b));
    }

    private Expr compare(Opcode opcode, Expr left, Expr right) {
        return operations.compare(opcode, left, right, left.location());
    }

    private Expr test(String what, Expr x) {
        int location = x.location();
        Type format = x.type().valueType();
        Expr magnitude = operations.unary(Opcode.FABS, x);
        Expr infinity = new Expr.Literal(SoftFloat.infinity(format, false), x.type(), location);
        return switch (what) {
            case "isnan" -> compare(Opcode.FUNORDERED, x, x);
            case "isinf" -> compare(Opcode.FEQ, magnitude, infinity);
            case "isinf_sign" ->
                operations.binary(
                        Opcode.SUB,
                        compare(Opcode.FEQ, x, infinity),
                        compare(Opcode.FEQ, x, operations.unary(Opcode.FNEG, infinity)));
            case "isnormal" -> {
                int exponent =
                        format == Type.F32 ? Float.MIN_EXPONENT : format == Type.F64 ? Double.MIN_EXPONENT : -16382;
                Expr least = new Expr.Literal(FloatText.parse(format, "0x1p" + exponent), x.type(), location);
                yield sema.conditions.logical(
                        true, test("isfinite", x), compare(Opcode.FGE, magnitude, least), location);
            }
            case "signbit" -> signBit(x);
            default -> compare(Opcode.FLT, magnitude, infinity);
        };
    }

    private Expr signBit(Expr x) {
        Expr bits = operations.reinterpret(x, sema.types.integerOfSize(x.type().size(), false));
        int position = x.type().valueType().bits() - 1;
        Expr sign = operations.binary(Opcode.AND, operations.binary(Opcode.LSHR, bits, position), 1);
        return sema.conversions.convert(sign, sema.types.signedInt());
    }

    Expr copySign(Expr magnitude, Expr sign) {
        return operations.let(
                operations.unary(Opcode.FABS, magnitude),
                positive -> operations.choose(
                        signBit(sign), operations.unary(Opcode.FNEG, positive), positive, sign.location()));
    }

    /** The first five arguments are the results for a NaN, an infinity, a normal, a subnormal number and zero. */
    private Expr classify(BuiltinCall call, Expr x) {
        List<Expr> tests =
                List.of(test("isnan", x), test("isinf", x), test("isnormal", x), operations.compare(Opcode.FNE, x, 0));
        Expr result = call.as(tests.size(), sema.types.signedInt());
        for (int i = tests.size() - 1; i >= 0; i--) {
            result = operations.choose(tests.get(i), call.as(i, sema.types.signedInt()), result, call.location());
        }
        return result;
    }
}
