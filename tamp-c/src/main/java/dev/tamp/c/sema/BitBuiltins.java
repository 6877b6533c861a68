package dev.tamp.c.sema;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.type.BasicTypes;
import dev.tamp.c.type.IntegerType;
import dev.tamp.ir.Opcode;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The builtins that count and move bits. */
final class BitBuiltins {
    private static final Pattern NAME =
            Pattern.compile("(clz|ctz|ffs|clrsb|popcount|parity)(l{0,2})|bswap(16|32|64|128)");

    private final Sema sema;

    BitBuiltins(Sema sema) {
        this.sema = sema;
    }

    static boolean has(String stem) {
        return NAME.matcher(stem).matches();
    }

    /** The type that a suffix of no, one or two letters l stands for. */
    static IntegerType typeOfSuffix(String suffix, boolean isSigned, BasicTypes types) {
        return types.integer(
                List.of(IntegerType.Rank.INT, IntegerType.Rank.LONG, IntegerType.Rank.LONG_LONG)
                        .get(suffix.length()),
                isSigned);
    }

    Expr apply(BuiltinCall call) {
        MatchResult name = NAME.matcher(call.stem()).results().findFirst().orElseThrow();
        if (name.group(3) != null) {
            return sema.operations.unary(
                    Opcode.BSWAP,
                    call.as(0, sema.types.integerOfSize(Integer.parseInt(name.group(3)) / Byte.SIZE, false)));
        }
        Expr count = count(name.group(1), call.as(0, typeOfSuffix(name.group(2), false, sema.types)));
        return sema.conversions.convert(count, sema.types.signedInt());
    }

    private Expr count(String what, Expr value) {
        Operations operations = sema.operations;
        return switch (what) {
            case "clz" -> operations.unary(Opcode.CLZ, value);
            case "ctz" -> operations.unary(Opcode.CTZ, value);
            case "popcount" -> operations.unary(Opcode.POPCOUNT, value);
            case "parity" -> operations.binary(Opcode.AND, operations.unary(Opcode.POPCOUNT, value), 1);
            case "ffs" ->
                operations.let(
                        value,
                        x -> operations.choose(
                                x, operations.binary(Opcode.ADD, operations.unary(Opcode.CTZ, x), 1), x, x.location()));
            default ->
                operations.let(value, x -> {
                    Expr magnitude = operations.binary(
                            Opcode.XOR,
                            x,
                            operations.binary(Opcode.ASHR, x, x.type().size() * Byte.SIZE - 1));
                    return operations.unary(
                            Opcode.CLZ, operations.binary(Opcode.OR, operations.binary(Opcode.SHL, magnitude, 1), 1));
                });
        };
    }
}
