package dev.tamp.c.sema;

import dev.tamp.c.ast.Attribute;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.FunctionSymbol;
import dev.tamp.c.ast.Place;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.BasicTypes;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.TypeNames;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of {@code printf} and its kin against a literal format. It reports only what cannot work. */
final class Formats {
    private static final Pattern CONVERSION =
            Pattern.compile("%[-+ #0'I]*(\\*|\\d*)(?:\\.(\\*|\\d*))?(hh|ll|[hlLqjzZt]?)(.?)", Pattern.DOTALL);

    private final Sema sema;
    private final Expr.Call call;
    private int next;

    private Formats(Sema sema, Expr.Call call, int firstArgument) {
        this.sema = sema;
        this.call = call;
        next = firstArgument;
    }

    static void check(Sema sema, Expr.Call call) {
        if (call.signature().isVariadic()
                && call.function() instanceof FunctionSymbol function
                && function.attributes().get(AttributeKind.FORMAT) instanceof Attribute format
                && format.text().endsWith("printf")
                && format.number() > 0
                && format.number() == call.signature().parameters().size()
                && sema.warns(Warning.FORMAT, call.location())
                && !(call.arguments().getLast() instanceof Expr.ArgumentPack)) {
            int position = (int) format.number();
            if (Conversions.withoutPointerCasts(call.arguments().get(position - 1)) instanceof Expr.AddressOf address
                    && address.place() instanceof Place.StringLiteral text) {
                new Formats(sema, call, position).checkAll(text.text());
            }
        }
    }

    private void checkAll(String format) {
        Matcher conversion = CONVERSION.matcher(format);
        while (conversion.find()) {
            String letter = conversion.group(4);
            if (letter.equals("%") || letter.equals("m")) {
                continue;
            }
            CType wanted = argumentType(conversion.group(3), letter);
            if (wanted == null) {
                // Numbered arguments, or an extension that takes who knows what.
                return;
            }
            for (int star = 1; star <= 2; star++) {
                if ("*".equals(conversion.group(star)) && !take(conversion.group(), sema.types.signedInt())) {
                    return;
                }
            }
            if (!take(conversion.group(), wanted)) {
                return;
            }
        }
        if (next < call.arguments().size()) {
            warn(call.arguments().get(next).location(), "too many arguments for the format");
        }
    }

    private @Nullable CType argumentType(String length, String letter) {
        BasicTypes types = sema.types;
        return switch (letter) {
            case "d", "i", "u", "o", "x", "X", "b" ->
                switch (length) {
                    case "l" -> types.signedLong();
                    case "z", "Z", "t" -> types.size();
                    case "ll", "L", "q", "j" -> types.integer(IntegerType.Rank.LONG_LONG, true);
                    default -> types.signedInt();
                };
            case "c" -> types.signedInt();
            case "a", "A", "e", "E", "f", "F", "g", "G" -> length.equals("L") ? types.longDouble() : types.doubleType();
            case "s" -> types.pointerTo(length.isEmpty() ? types.plainChar() : types.wideChar());
            case "p", "n" -> types.voidPointer();
            default -> null;
        };
    }

    /** Returns whether there was an argument left. */
    private boolean take(String conversion, CType wanted) {
        String expectation = "format '" + conversion + "' expects " + TypeNames.quoted(wanted);
        if (next == call.arguments().size()) {
            warn(call.location(), expectation + ", but the argument is missing");
            return false;
        }
        Expr argument = call.arguments().get(next++);
        if (!serves(argument.type(), wanted)) {
            warn(argument.location(), expectation + ", but the argument is " + TypeNames.quoted(argument.type()));
        }
        return true;
    }

    private static boolean serves(CType given, CType wanted) {
        if (wanted instanceof PointerType pointer) {
            return given instanceof PointerType other
                    && (pointer.target().isVoid() || serves(other.target(), pointer.target()));
        }
        return given.isReal() && given.valueType() == wanted.valueType();
    }

    private void warn(int location, String message) {
        sema.warn(Warning.FORMAT, location, message);
    }
}
