package dev.tamp.codegen.legalize;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import dev.tamp.ir.eval.SoftFloat;
import java.math.BigInteger;
import java.util.Random;

/** Seeded constants that favour the edges of their type, and of its halves. */
final class Samples {
    private static final double[] SPECIAL_FLOATS = {
        0, -0.0, 1, -1.5, 255.9, 0x1p31, 0x1p32, 0x1p63, 0x1.8p63, -0x1p63, Double.NaN, Double.POSITIVE_INFINITY
    };

    private final Random random = new Random(1);

    Constant next(Type type) {
        if (type.isFloat()) {
            return random.nextBoolean()
                    ? SoftFloat.convert(type, Constant.ofDouble(SPECIAL_FLOATS[random.nextInt(SPECIAL_FLOATS.length)]))
                    : SoftFloat.fromInteger(type, new BigInteger(random.nextInt(100), random));
        }
        return switch (random.nextInt(5)) {
            case 0 -> Constant.of(type, random.nextInt(type.bits()));
            case 1 -> Constant.of(type, random.nextLong() >> random.nextInt(Long.SIZE));
            case 2 -> new Constant(type, random.nextLong(), random.nextLong());
            default ->
                new Constant(type, edgeWord() << Integer.SIZE | edgeWord(), edgeWord() << Integer.SIZE | edgeWord());
        };
    }

    private long edgeWord() {
        long[] edges = {0, 0, 0, 1, 0x80, 0x8000, 0x7fffffff, 0x80000000L, 0xffffffffL, 0xffffffffL};
        return edges[random.nextInt(edges.length)];
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
