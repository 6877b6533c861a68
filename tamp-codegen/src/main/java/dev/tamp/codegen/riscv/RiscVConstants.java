package dev.tamp.codegen.riscv;

import java.util.ArrayList;
import java.util.List;

/** Finds short sequences of instructions that make integer constants. */
final class RiscVConstants {
    static final int IMMEDIATE_BITS = 12;

    private static final int UPPER_MASK = 0xfffff;

    /** An instruction with an immediate. All but the first of a sequence work on the result so far. */
    record Step(String mnemonic, long immediate) {}

    private RiscVConstants() {}

    /** Whether the number fits an instruction's immediate or offset. */
    static boolean fits(long number) {
        return number == lowPart(number);
    }

    /** What is left to add after a {@code lui}. */
    static long lowPart(long number) {
        return number << (Long.SIZE - IMMEDIATE_BITS) >> (Long.SIZE - IMMEDIATE_BITS);
    }

    /** The operand of the {@code lui} that goes with {@link #lowPart}. */
    static long upperPart(long number) {
        return (number - lowPart(number)) >> IMMEDIATE_BITS & UPPER_MASK;
    }

    /** How many instructions it takes. */
    static int cost(long number) {
        if (number == (int) number) {
            return fits(number) || lowPart(number) == 0 ? 1 : 2;
        }
        return steps(number, Long.BYTES).size();
    }

    /** The sequence for a register of {@code word} bytes. */
    static List<Step> steps(long number, int word) {
        List<Step> best = fromTheTop(number, word);
        if (best.size() <= 2) {
            return best;
        }
        int trailing = Long.numberOfTrailingZeros(number);
        best = shorter(best, fromTheTop(number >> trailing, word), new Step("slli", trailing));
        int leading = Long.numberOfLeadingZeros(number);
        if (leading > 0) {
            // The bits that a right shift drops may be whatever is cheaper.
            Step down = new Step("srli", leading);
            best = shorter(best, fromTheTop(~(~number << leading), word), down);
            best = shorter(best, fromTheTop(number << leading, word), down);
        }
        return best;
    }

    private static List<Step> shorter(List<Step> best, List<Step> start, Step last) {
        start.add(last);
        return start.size() < best.size() ? start : best;
    }

    /** Makes the upper bits, shifts them into place and adds the rest. */
    private static List<Step> fromTheTop(long number, int word) {
        long low = lowPart(number);
        List<Step> steps;
        if (number == (int) number) {
            steps = new ArrayList<>(2);
            if (low == number) {
                steps.add(new Step("li", low));
                return steps;
            }
            steps.add(new Step("lui", upperPart(number)));
        } else {
            int shift = Long.numberOfTrailingZeros(number - low);
            long top = (number - low) >> shift;
            // A lui brings twelve zeros of its own.
            boolean suitsLui =
                    !fits(top) && shift > IMMEDIATE_BITS && top << IMMEDIATE_BITS == (int) (top << IMMEDIATE_BITS);
            shift -= suitsLui ? IMMEDIATE_BITS : 0;
            steps = fromTheTop((number - low) >> shift, word);
            steps.add(new Step("slli", shift));
        }
        if (low != 0) {
            steps.add(new Step(word == Long.BYTES && number == (int) number ? "addiw" : "addi", low));
        }
        return steps;
    }
}
