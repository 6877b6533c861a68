package dev.tamp.opt.rules;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.BlockOrder;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.text.IrPrinter;
import dev.tamp.ir.verify.Verifier;
import dev.tamp.opt.Expressions;
import dev.tamp.opt.analysis.UseCounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Applies each rule to random instances of its pattern, and compares the results through the evaluator. */
class RulesTest {
    private static final int MOST_ATTEMPTS = 60_000;
    private static final int WANTED_INSTANCES = 12;
    private static final int INPUTS = 40;
    private static final Type[] TYPES = {
        Type.BOOL, Type.I8, Type.I8, Type.I16, Type.I32, Type.I32, Type.I64, Type.I64, Type.I128, Type.F32, Type.F64
    };

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void rulesKeepEveryDefinedResult() {
        AlgebraRules.all().forEach(this::check);
        TargetRules.X86.forEach(this::check);
        TargetRules.RISCV64.forEach(this::check);
    }

    private void check(Rule rule) {
        RuleSet rules = new RuleSet(List.of(rule));
        int instances = 0;
        for (int attempt = 0; attempt < MOST_ATTEMPTS && instances < WANTED_INSTANCES; attempt++) {
            Function function = new Instance().of(rule);
            instances += function != null && rewritesCorrectly(function, rule, rules) ? 1 : 0;
        }
        assertTrue(instances > 0, () -> "nothing matched " + rule.text());
    }

    private boolean rewritesCorrectly(Function function, Rule rule, RuleSet rules) {
        Value result = function.entry().terminator().operand(0);
        Value root = result.is(Opcode.ZEXT) && rule.pattern().opcode() != Opcode.ZEXT ? result.operand(0) : result;
        Rewriter rewriter = new Rewriter(function, new UseCounts(function), rules, (_, _) -> null);
        if (!new Match(rewriter).attempt(rule, root)) {
            return false;
        }
        String before = IrPrinter.print(function);
        List<Constant[]> inputs = new ArrayList<>();
        List<@Nullable Constant> expected = new ArrayList<>();
        for (int i = 0; i < INPUTS; i++) {
            inputs.add(function.entry().parameters().stream()
                    .map(parameter -> constant(parameter.type()))
                    .toArray(Constant[]::new));
            expected.add(Expressions.evaluate(result, inputs.getLast()));
        }
        rewriter.run(new BlockOrder(function));
        Supplier<String> story = () -> rule.text() + "\n" + before + IrPrinter.print(function);
        assertDoesNotThrow(() -> Verifier.verify(function), story);
        for (int i = 0; i < INPUTS; i++) {
            if (expected.get(i) != null) {
                assertEquals(expected.get(i), Expressions.evaluate(result.resolved(), inputs.get(i)), story);
            }
        }
        return true;
    }

    private Constant constant(Type type) {
        int width = Math.min(type.bits(), Long.SIZE);
        long bit = 1L << random.nextInt(width);
        long value = switch (random.nextInt(8)) {
            case 0 -> random.nextLong();
            case 1 -> bit;
            case 2 -> bit - 1;
            case 3 -> -bit;
            case 4 -> random.nextInt(width + 1);
            case 5 -> new long[] {31, 32, 63, 64}[random.nextInt(4)];
            default -> random.nextInt(-2, 4);
        };
        return Constant.of(type, value);
    }

    /** A function that returns an instance of a pattern. */
    private final class Instance {
        private final List<AbiType> parameters = new ArrayList<>();
        private final Function function =
                new Function("f", Symbol.Linkage.EXTERNAL, Signature.of(Type.VOID), Target.of(Triple.X86_64));
        private final Builder builder = new Builder(function);
        private final Map<Integer, Value> variables = new HashMap<>();
        private final Type narrow = anyType();
        private final Type wide = anyType();

        @Nullable
        Function of(Rule rule) {
            Opcode opcode = rule.pattern().opcode();
            boolean givesTruth = opcode.isComparison() || opcode.kind() == Opcode.Kind.OVERFLOW_CHECK;
            Value root = build(rule.pattern(), givesTruth ? Type.BOOL : someType());
            if (root == null) {
                return null;
            }
            Value result = root.type() == Type.BOOL ? builder.convert(Opcode.ZEXT, Type.I32, root) : root;
            builder.returnValues(result);
            function.setSignature(
                    new Signature(parameters, List.of(AbiType.of(result.type())), Signature.NOT_VARIADIC));
            return function;
        }

        private Type anyType() {
            return TYPES[random.nextInt(TYPES.length)];
        }

        private Type someType() {
            return random.nextInt(8) == 0 ? anyType() : random.nextBoolean() ? narrow : wide;
        }

        private @Nullable Value build(Term term, Type type) {
            Value value = switch (term) {
                case Term.Literal literal ->
                    builder.constant(type, literal.value().applyAsLong(type));
                case Term.Variable variable ->
                    variables.computeIfAbsent(
                            variable.index(),
                            _ -> variable.isConstant() ? builder.constant(constant(type)) : unknown(type));
                case Term.Operation operation -> operation(operation, type);
                case Term.Question _ -> null;
            };
            return value != null && value.type() == type ? value : null;
        }

        /** A value about which some bits may be known. */
        private Value unknown(Type type) {
            if (type == Type.BOOL) {
                return builder.binary(Opcode.SLT, unknown(Type.I8), 0);
            }
            parameters.add(AbiType.of(type));
            Value parameter = function.entry().addParameter(type);
            return switch (type.isInteger() ? random.nextInt(4) : -1) {
                case 0 -> builder.binary(Opcode.AND, parameter, builder.constant(constant(type)));
                case 1 -> builder.binary(Opcode.ASHR, parameter, random.nextInt(type.bits()));
                default -> parameter;
            };
        }

        private @Nullable Value operation(Term.Operation operation, Type type) {
            Opcode opcode = operation.opcode();
            boolean keepsType = opcode.kind() != Opcode.Kind.CONVERSION
                    && !opcode.isComparison()
                    && opcode.kind() != Opcode.Kind.OVERFLOW_CHECK;
            Type from = keepsType ? type : someType();
            if (!isWellTyped(opcode, from, type)) {
                return null;
            }
            Value[] operands = new Value[operation.operands().size()];
            for (int i = 0; i < operands.length; i++) {
                Value operand =
                        build(operation.operands().get(i), opcode == Opcode.SELECT && i == 0 ? Type.BOOL : from);
                if (operand == null) {
                    return null;
                }
                operands[i] = operand;
            }
            Value value = builder.emit(opcode, type, null, operands);
            return operation.flag() == null ? value : value.with(operation.flag());
        }

        private static boolean isWellTyped(Opcode opcode, Type from, Type to) {
            return switch (opcode) {
                case SELECT -> true;
                case AND, OR, XOR -> !to.isFloat();
                case PTRADD -> to == Type.I64;
                case BSWAP -> to.isInteger() && to != Type.I8;
                case ZEXT -> !from.isFloat() && to.isInteger() && from.bits() < to.bits();
                case SEXT -> from.isInteger() && to.isInteger() && from.bits() < to.bits();
                case TRUNC -> from.isInteger() && to.isInteger() && from.bits() > to.bits();
                case BITCAST -> from != to && from.bits() == to.bits();
                case FCONVERT -> from != to && from.isFloat() && to.isFloat();
                case STOF -> from.isInteger() && to.isFloat();
                default ->
                    switch (opcode.kind()) {
                        case INTEGER_COMPARE, OVERFLOW_CHECK -> from.isInteger() && to == Type.BOOL;
                        case FLOAT_COMPARE -> from.isFloat() && to == Type.BOOL;
                        case FLOAT_BINARY, FLOAT_UNARY -> to.isFloat();
                        default -> to.isInteger();
                    };
            };
        }
    }
}
