package dev.tamp.ir.random;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import dev.tamp.ir.eval.FloatText;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;

/** The seeded choices of a generator. {@link Random}'s algorithm is specified, so a seed means the same everywhere. */
final class Dice {
    private static final List<String> SPECIAL_FLOATS =
            List.of("0", "-0", "1", "-1", "2", "0.5", "inf", "-inf", "nan", "1e-40", "1e-310", "3e38", "0x1p63");

    private final Random random;

    Dice(long seed) {
        // Neighboring seeds would start with nearly the same numbers.
        random = new Random(Long.reverse(seed * 0x9e3779b97f4a7c15L) ^ seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    int between(int least, int greatest) {
        return least + below(greatest - least + 1);
    }

    boolean oneIn(int count) {
        return below(count) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    /** A constant, often one at the edge of a range or of an instruction's immediate field. */
    Constant constant(Type type) {
        if (type.isFloat()) {
            return FloatText.parse(
                    type, oneIn(4) ? pick(SPECIAL_FLOATS) : between(-99_999, 99_999) + "e" + between(-6, 1));
        }
        return switch (below(5)) {
            case 0 -> Constant.of(type, between(-1, 2));
            case 1 -> Constant.of(type, between(-20, 70));
            case 2, 3 -> {
                BigInteger power = BigInteger.ONE.shiftLeft(oneIn(6) ? type.bits() - 1 : below(type.bits()));
                BigInteger near = power.add(BigInteger.valueOf(between(-1, 1)));
                yield Constant.of(type, oneIn(4) ? near.negate() : near);
            }
            default -> new Constant(type, random.nextLong(), random.nextLong());
        };
    }
}
