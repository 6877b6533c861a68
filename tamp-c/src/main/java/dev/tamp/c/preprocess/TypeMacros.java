package dev.tamp.c.preprocess;

import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;

/** The predefined macros that give the sizes, limits and spellings of the arithmetic types. */
final class TypeMacros {
    /** The integer types, each signed or unsigned. */
    private enum Rank {
        CHAR("signed char", "unsigned char", ""),
        SHORT("short int", "short unsigned int", ""),
        INT("int", "unsigned int", ""),
        LONG("long int", "long unsigned int", "L"),
        LONG_LONG("long long int", "long long unsigned int", "LL");

        final String signedName;
        final String unsignedName;
        final String signedSuffix;

        Rank(String signedName, String unsignedName, String signedSuffix) {
            this.signedName = signedName;
            this.unsignedName = unsignedName;
            this.signedSuffix = signedSuffix;
        }

        String suffix(boolean unsigned) {
            return unsigned && compareTo(INT) >= 0 ? "U".concat(signedSuffix) : signedSuffix;
        }
    }

    /** A binary floating-point format, with its largest, smallest normal, epsilon and smallest values. */
    private record Format(int precision, int maxExponent, String max, String min, String epsilon, String trueMin) {}

    private static final Format SINGLE = new Format(
            24,
            128,
            "3.40282346638528859811704183484516925e+38",
            "1.17549435082228750796873653722224568e-38",
            "1.19209289550781250000000000000000000e-7",
            "1.40129846432481707092372958328991613e-45");
    private static final Format DOUBLE = new Format(
            53,
            1024,
            "1.79769313486231570814527423731704357e+308",
            "2.22507385850720138309023271733240406e-308",
            "2.22044604925031308084726333618164062e-16",
            "4.94065645841246544176568792868221372e-324");
    private static final Format EXTENDED = new Format(
            64,
            16384,
            "1.18973149535723176502126385303097021e+4932",
            "3.36210314311209350626267781732175260e-4932",
            "1.08420217248550443400745280086994171e-19",
            "3.64519953188247460252840593361941982e-4951");
    private static final Format QUAD = new Format(
            113,
            16384,
            "1.18973149535723176508575932662800702e+4932",
            "3.36210314311209350626267781732175260e-4932",
            "1.92592994438723585305597794258492732e-34",
            "6.47517511943802511092443895822764655e-4966");
    private static final double LOG10_OF_2 = 0.30102999566398120;

    private final MacroText out;
    private final Triple triple;
    private final int pointerSize;

    TypeMacros(MacroText out, Target target) {
        this.out = out;
        triple = target.triple();
        pointerSize = target.pointerSize();
    }

    void defineAll() {
        basicIntegers();
        integerTypedefs();
        floatingTypes();
    }

    private int size(Rank rank) {
        return switch (rank) {
            case CHAR -> 1;
            case SHORT -> 2;
            case INT -> 4;
            case LONG -> pointerSize;
            case LONG_LONG -> 8;
        };
    }

    private void basicIntegers() {
        out.define("__CHAR_BIT__", Byte.SIZE);
        for (Rank rank : Rank.values()) {
            range(rank == Rank.CHAR ? "SCHAR" : rank == Rank.SHORT ? "SHRT" : rank.name(), rank, false);
            if (rank != Rank.CHAR) {
                out.define("SIZEOF", rank.name(), size(rank));
            }
        }
        out.define("SIZEOF", "POINTER", pointerSize);
        out.define("SIZEOF", "SIZE_T", pointerSize);
        out.define("SIZEOF", "PTRDIFF_T", pointerSize);
        out.define("SIZEOF", "WCHAR_T", 4);
        out.define("SIZEOF", "WINT_T", 4);
        if (pointerSize == 8) {
            out.define("SIZEOF", "INT128", 16);
        }
    }

    private void integerTypedefs() {
        Rank word = pointerSize == 8 ? Rank.LONG : Rank.INT;
        Rank int32 = triple.isLinux() ? Rank.INT : Rank.LONG;
        Rank int64 = pointerSize == 8 ? Rank.LONG : Rank.LONG_LONG;
        sized("8", Rank.CHAR, triple.isLinux() ? Rank.CHAR : Rank.INT);
        sized("16", Rank.SHORT, word);
        sized("32", int32, word);
        sized("64", int64, int64);
        pair("INTMAX", int64);
        constantMakers("INTMAX", int64);
        pair("INTPTR", word);
        typedef("PTRDIFF", word, false);
        typedef("SIZE", word, true);
        boolean unsignedWide = PredefinedMacros.hasUnsignedWideCharacter(triple);
        typedef("WCHAR", Rank.INT, unsignedWide);
        out.define("__WCHAR_MIN__", unsignedWide ? "0U" : "(-__WCHAR_MAX__ - 1)");
        typedef("WINT", Rank.INT, true);
        out.define("__WINT_MIN__", "0U");
        typedef("SIG_ATOMIC", Rank.INT, false);
        out.define("__SIG_ATOMIC_MIN__", "(-__SIG_ATOMIC_MAX__ - 1)");
        out.define("__CHAR16_TYPE__", Rank.SHORT.unsignedName);
        out.define("__CHAR32_TYPE__", int32.unsignedName);
    }

    private void sized(String bits, Rank exact, Rank fast) {
        pair("INT" + bits, exact);
        constantMakers("INT" + bits, exact);
        pair("INT_LEAST" + bits, exact);
        pair("INT_FAST" + bits, fast);
    }

    private void pair(String stem, Rank rank) {
        typedef(stem, rank, false);
        typedef("U" + stem, rank, true);
    }

    private void constantMakers(String stem, Rank rank) {
        out.define("__" + stem + "_C(c)", rank.suffix(false).isEmpty() ? "c" : "c ## " + rank.suffix(false));
        out.define("__U" + stem + "_C(c)", rank.suffix(true).isEmpty() ? "c" : "c ## " + rank.suffix(true));
    }

    private void typedef(String stem, Rank rank, boolean unsigned) {
        out.define(stem, "TYPE", unsigned ? rank.unsignedName : rank.signedName);
        range(stem, rank, unsigned);
    }

    private void range(String stem, Rank rank, boolean unsigned) {
        out.define(stem, "MAX", (unsigned ? "0xff" : "0x7f") + "ff".repeat(size(rank) - 1) + rank.suffix(unsigned));
        // GCC gives no width for a type whose name or signed twin tells it.
        if (!stem.startsWith("UINT") && !Character.isDigit(stem.charAt(Math.min(3, stem.length() - 1)))) {
            out.define(stem, "WIDTH", size(rank) * Byte.SIZE);
        }
    }

    private void floatingTypes() {
        Format longDouble = switch (triple.longDoubleType()) {
            case F80 -> EXTENDED;
            case F128 -> QUAD;
            default -> DOUBLE;
        };
        out.define("SIZEOF", "FLOAT", 4);
        out.define("SIZEOF", "DOUBLE", 8);
        out.define("SIZEOF", "LONG_DOUBLE", longDouble.equals(DOUBLE) ? 8 : 16);
        out.define("__FLT_RADIX__", 2);
        out.define("__FLT_EVAL_METHOD__", 0);
        out.define("__FLT_EVAL_METHOD_TS_18661_3__", 0);
        out.define("__DECIMAL_DIG__", roundTripDigits(longDouble));
        floating("FLT", SINGLE, "", "F");
        floating("DBL", DOUBLE, "((double)", "L)");
        floating("LDBL", longDouble, "", "L");
        floating("FLT32", SINGLE, "", "F32");
        floating("FLT64", DOUBLE, "", "F64");
        floating("FLT32X", DOUBLE, "", "F32x");
        if (!longDouble.equals(DOUBLE)) {
            floating("FLT64X", longDouble, "", "F64x");
            floating("FLT128", QUAD, "", "F128");
        }
        if (triple == Triple.X86_64) {
            out.define("SIZEOF", "FLOAT128", 16);
        }
    }

    private void floating(String stem, Format format, String before, String after) {
        int minExponent = 3 - format.maxExponent;
        out.define(stem, "MANT_DIG", format.precision);
        out.define(stem, "DIG", (int) ((format.precision - 1) * LOG10_OF_2));
        out.define(stem, "DECIMAL_DIG", roundTripDigits(format));
        out.define(stem, "MIN_EXP", "(" + minExponent + ")");
        out.define(stem, "MIN_10_EXP", "(" + (int) ((minExponent - 1) * LOG10_OF_2) + ")");
        out.define(stem, "MAX_EXP", format.maxExponent);
        out.define(stem, "MAX_10_EXP", (int) (format.maxExponent * LOG10_OF_2));
        out.define(stem, "MAX", before + format.max + after);
        out.define(stem, "NORM_MAX", before + format.max + after);
        out.define(stem, "MIN", before + format.min + after);
        out.define(stem, "EPSILON", before + format.epsilon + after);
        out.define(stem, "DENORM_MIN", before + format.trueMin + after);
        out.define(stem, "HAS_DENORM", 1);
        out.define(stem, "HAS_INFINITY", 1);
        out.define(stem, "HAS_QUIET_NAN", 1);
        out.define(stem, "IS_IEC_60559", 2);
    }

    private static int roundTripDigits(Format format) {
        return (int) Math.ceil(1 + format.precision * LOG10_OF_2);
    }
}
