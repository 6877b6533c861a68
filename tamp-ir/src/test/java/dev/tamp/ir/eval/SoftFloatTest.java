package dev.tamp.ir.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class SoftFloatTest {
    private static final double[] EDGES = {
        0,
        -0.0,
        1,
        -1,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        Double.MIN_NORMAL,
        Double.MAX_VALUE,
        Float.MIN_VALUE,
        Float.MAX_VALUE,
        0x1p63,
        -0x1p63,
        0x1p-53
    };

    private final Random random = new Random(1);

    private double number() {
        return switch (random.nextInt(3)) {
            case 0 -> EDGES[random.nextInt(EDGES.length)];
            case 1 -> Double.longBitsToDouble(random.nextLong());
            default -> Math.scalb(random.nextGaussian(), random.nextInt(-30, 70));
        };
    }

    /** Compares bits, but for those of a NaN. */
    private static void check(Constant actual, double expected) {
        double value = actual.type() == Type.F32
                ? Float.intBitsToFloat((int) actual.low())
                : Double.longBitsToDouble(actual.low());
        assertThat(Double.toHexString(value)).isEqualTo(Double.toHexString(expected));
    }

    @Test
    void agreesWithJava() {
        for (int round = 0; round < 10_000; round++) {
            double x = number();
            double y = number();
            Constant left = Constant.ofDouble(x);
            Constant right = Constant.ofDouble(y);
            check(SoftFloat.add(left, right), x + y);
            check(SoftFloat.subtract(left, right), x - y);
            check(SoftFloat.multiply(left, right), x * y);
            check(SoftFloat.divide(left, right), x / y);
            check(SoftFloat.squareRoot(left), Math.sqrt(x));
            check(SoftFloat.convert(Type.F32, left), (float) x);
            check(SoftFloat.divide(Constant.ofFloat((float) x), Constant.ofFloat((float) y)), (float) x / (float) y);
            check(SoftFloat.fromInteger(Type.F32, BigInteger.valueOf(right.low())), (float) right.low());
            assertThat(Evaluator.convert(Opcode.FTOS, Type.I64, left).value().low())
                    .isEqualTo((long) x);
            assertThat(Evaluator.holds(Opcode.FLE, left, right)).isEqualTo(x <= y);
            assertThat(Evaluator.holds(Opcode.FGT, left, right)).isEqualTo(x > y);
            assertThat(Evaluator.holds(Opcode.FNE, left, right)).isEqualTo(x != y);
            String literal = random.nextLong() + "." + random.nextInt(1000) + "e" + random.nextInt(-350, 300);
            check(FloatText.parse(Type.F64, literal), Double.parseDouble(literal));
        }
    }

    @ParameterizedTest
    @CsvFileSource(resources = "wide-floats.txt", delimiter = ' ', numLinesToSkip = 1)
    void agreesWithGcc(ArgumentsAccessor row) {
        List<String> words = row.toList().stream().map(String::valueOf).toList();
        Type type = Type.valueOf(words.get(0));
        Constant left = FloatText.parse(type, words.get(1));
        Constant right = FloatText.parse(type, words.get(2));
        List<Constant> results = List.of(
                left,
                right,
                SoftFloat.add(left, right),
                SoftFloat.subtract(left, right),
                SoftFloat.multiply(left, right),
                SoftFloat.divide(left, right),
                SoftFloat.squareRoot(left),
                SoftFloat.convert(Type.F64, left));
        for (int i = 0; i < results.size(); i++) {
            Constant result = results.get(i);
            assertThat(result).isEqualTo(Constant.of(result.type(), new BigInteger(words.get(i + 3), 16)));
            assertThat(FloatText.parse(result.type(), FloatText.toString(result)))
                    .isEqualTo(result);
        }
    }

    @Test
    void extremeLiteralsRoundRightly() {
        check(FloatText.parse(Type.F64, "1e99999999999999999999999"), Double.POSITIVE_INFINITY);
        check(FloatText.parse(Type.F64, "-0x1p-99999999999999999999"), -0.0);
        check(FloatText.parse(Type.F64, "0." + "0".repeat(50_000) + "25e50000"), 0.25);
        check(FloatText.parse(Type.F64, "9007199254740993." + "0".repeat(50_000)), 0x1p53);
        check(FloatText.parse(Type.F64, "9007199254740993." + "0".repeat(50_000) + "1"), 0x1p53 + 2);
        assertThat(FloatText.parse(Type.F32, "-snan(0x5)")).isEqualTo(Constant.of(Type.F32, 0xff800005L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "1e", "0x", "1.0f", "--1", "1..2"})
    void malformedLiteralsAreRefused(String text) {
        assertThatThrownBy(() -> FloatText.parse(Type.F64, text)).isInstanceOf(NumberFormatException.class);
    }
}
