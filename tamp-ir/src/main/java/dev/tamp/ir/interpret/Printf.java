package dev.tamp.ir.interpret;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import dev.tamp.ir.eval.FloatText;
import dev.tamp.ir.eval.SoftFloat;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** C's formatted output, as glibc writes it in the C locale. */
final class Printf {
    /** One conversion. A precision that is absent is negative. */
    private record Directive(String flags, int width, int precision, String length, char conversion) {
        boolean has(char flag) {
            return flags.indexOf(flag) >= 0;
        }

        String sign(boolean negative) {
            return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
        }

        String pad(String prefix, String body, boolean mayUseZeros) {
            int missing = Math.max(0, Math.abs(width) - prefix.length() - body.length());
            if (has('-') || width < 0) {
                return prefix + body + " ".repeat(missing);
            }
            return mayUseZeros && has('0') ? prefix + "0".repeat(missing) + body : " ".repeat(missing) + prefix + body;
        }
    }

    private static final Pattern DIRECTIVE =
            Pattern.compile("%([-+ #0]*+)(\\*|\\d{0,9})(?:\\.(\\*|\\d{0,9}))?(hh|ll|[hlLjzt]|)(?s:(.)|$)");
    private static final int WIDEST_FIELD = 1 << 16;
    private static final int DEFAULT_PRECISION = 6;

    private final Memory memory;
    private final Type pointerType;
    private final Arguments arguments;

    Printf(Memory memory, Type pointerType, Arguments arguments) {
        this.memory = memory;
        this.pointerType = pointerType;
        this.arguments = arguments;
    }

    String format(String format) {
        return DIRECTIVE.matcher(format).replaceAll(match -> Matcher.quoteReplacement(convert(match)));
    }

    private String convert(MatchResult match) {
        int width = number(match.group(2));
        int precision = match.group(3) == null ? -1 : number(match.group(3));
        char conversion = match.group(5) == null ? '\0' : match.group(5).charAt(0);
        Directive directive =
                new Directive(match.group(1), width, precision, match.group(4), Character.toLowerCase(conversion));
        return switch (conversion) {
            case '%' -> "%";
            case 'd', 'i', 'u', 'o', 'x' -> integer(directive);
            case 'X' -> integer(directive).toUpperCase(Locale.ROOT);
            case 'f', 'e', 'g' -> floating(directive);
            case 'F', 'E', 'G' -> floating(directive).toUpperCase(Locale.ROOT);
            case 'c', 's', 'p' -> directive.pad("", text(directive), false);
            default -> throw Halt.unsupported("printf cannot convert '" + match.group() + "' here");
        };
    }

    private int number(String digits) {
        long number = digits.equals("*") ? (int) arguments.integer().low() : Long.parseLong("0" + digits);
        if (Math.abs(number) > WIDEST_FIELD) {
            throw Halt.unsupported("printf's widths and precisions reach only " + WIDEST_FIELD + " here");
        }
        return (int) number;
    }

    private String text(Directive directive) {
        if (!directive.length().isEmpty()) {
            throw Halt.unsupported("printf cannot convert wide characters here");
        }
        long argument = arguments.unsigned();
        return switch (directive.conversion()) {
            case 'c' -> Character.toString((int) argument & 0xff);
            case 's' -> memory.string(argument, directive.precision() < 0 ? Long.MAX_VALUE : directive.precision());
            default -> argument == 0 ? "(nil)" : "0x" + Long.toHexString(argument);
        };
    }

    private String integer(Directive directive) {
        Type type = switch (directive.length()) {
            case "" -> Type.I32;
            case "hh" -> Type.I8;
            case "h" -> Type.I16;
            case "l", "z", "t" -> pointerType;
            default -> Type.I64;
        };
        Constant argument = arguments.integer();
        if (argument.type().bits() < type.bits() && argument.type().bits() >= Integer.SIZE) {
            throw Halt.undefined("printf expects " + type + " but gets " + argument.type());
        }
        long value = type.wrap(argument.low());
        char conversion = directive.conversion();
        boolean signed = conversion == 'd' || conversion == 'i';
        int radix = conversion == 'x' ? 16 : conversion == 'o' ? 8 : 10;
        long magnitude = !signed ? value & type.mask() : value < 0 ? -value : value;
        String digits = value == 0 && directive.precision() == 0 ? "" : Long.toUnsignedString(magnitude, radix);
        digits = "0".repeat(Math.max(0, directive.precision() - digits.length())) + digits;
        String prefix = signed ? directive.sign(value < 0) : "";
        if (directive.has('#') && radix == 16 && value != 0) {
            prefix = "0x";
        } else if (directive.has('#') && radix == 8 && !digits.startsWith("0")) {
            prefix = "0";
        }
        return directive.pad(prefix, digits, directive.precision() < 0);
    }

    private String floating(Directive directive) {
        Constant number = arguments.floating();
        String sign = directive.sign(SoftFloat.isNegative(number));
        if (SoftFloat.isNaN(number) || SoftFloat.isInfinite(number)) {
            return directive.pad(sign, SoftFloat.isNaN(number) ? "nan" : "inf", false);
        }
        BigDecimal magnitude = FloatText.toBigDecimal(number).abs();
        int precision = directive.precision() < 0 ? DEFAULT_PRECISION : directive.precision();
        boolean general = directive.conversion() == 'g';
        int decimals = general ? Math.max(precision - 1, 0) : precision;
        BigDecimal rounded = magnitude.round(new MathContext(decimals + 1, RoundingMode.HALF_EVEN));
        int exponent = rounded.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
        boolean scientific = general ? exponent < -4 || exponent > decimals : directive.conversion() == 'e';
        BigDecimal shown = (scientific ? rounded.movePointLeft(exponent) : magnitude)
                .setScale(general && !scientific ? decimals - exponent : decimals, RoundingMode.HALF_EVEN);
        String digits = (general && !directive.has('#') ? shown.stripTrailingZeros() : shown).toPlainString();
        String point = directive.has('#') && !digits.contains(".") ? "." : "";
        return directive.pad(
                sign, digits + point + (scientific ? String.format(Locale.ROOT, "e%+03d", exponent) : ""), true);
    }
}
