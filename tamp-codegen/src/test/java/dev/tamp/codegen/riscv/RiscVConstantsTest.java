package dev.tamp.codegen.riscv;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RiscVConstantsTest {
    /** What RV64 leaves in the register. */
    private static long run(List<RiscVConstants.Step> steps) {
        long register = 0;
        for (RiscVConstants.Step step : steps) {
            long immediate = step.immediate();
            assertTrue(step.mnemonic().equals("lui") ? immediate >>> 20 == 0 : immediate >= -2048 && immediate < 2048);
            register = switch (step.mnemonic()) {
                case "li" -> immediate;
                case "lui" -> (int) (immediate << 12);
                case "addi" -> register + immediate;
                case "addiw" -> (int) (register + immediate);
                case "slli" -> register << immediate;
                case "srli" -> register >>> immediate;
                default -> throw new AssertionError(step);
            };
        }
        return register;
    }

    @Test
    void sequencesGiveTheirConstants() {
        Random random = new Random(1);
        for (int i = 0; i < 50_000; i++) {
            long bits = Long.rotateLeft(random.nextLong() >> random.nextInt(Long.SIZE), random.nextInt(Long.SIZE));
            long number = bits + (random.nextBoolean() ? 0 : random.nextInt(-2049, 2050));
            List<RiscVConstants.Step> steps = RiscVConstants.steps(number, Long.BYTES);
            assertEquals(number, run(steps));
            assertEquals(steps.size(), RiscVConstants.cost(number));
            int word = (int) number;
            assertEquals(word, run(RiscVConstants.steps(word, Long.BYTES)));
            assertEquals(word, (int) run(RiscVConstants.steps(word, Integer.BYTES)));
        }
    }

    @Test
    void masksAndPowersOfTwoTakeTwoInstructions() {
        for (int shift = 0; shift < Long.SIZE; shift++) {
            for (long number : new long[] {1L << shift, -1L << shift, -1L >>> shift}) {
                assertTrue(RiscVConstants.cost(number) <= 2, Long.toHexString(number));
            }
        }
    }
}
