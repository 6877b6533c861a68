package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.AND;
import static dev.tamp.ir.Opcode.BRANCH;
import static dev.tamp.ir.Opcode.SWITCH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.ir.Block;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Function;
import dev.tamp.ir.SwitchTable;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.manager.Level;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class SwitchLoweringTest {
    private static final List<Type> SELECTORS = List.of(Type.I8, Type.I16, Type.I32, Type.I32, Type.I64);

    private final Samples samples = new Samples();

    @ParameterizedTest
    @MethodSource("dev.tamp.codegen.legalize.Machine#all")
    void randomCasesReachTheirBlocks(Machine machine) {
        for (int round = 0; round < 120; round++) {
            Type type = SELECTORS.get(samples.below(SELECTORS.size()));
            int successors = 1 + samples.below(round % 2 == 0 ? 3 : 12);
            Map<Long, Integer> cases = new TreeMap<>();
            for (int groups = 1 + samples.below(round % 3 == 0 ? 8 : 1); groups > 0; groups--) {
                long value = samples.below(2) == 0
                        ? samples.below(4)
                        : samples.next(type).low();
                int stride = 1 + samples.below(6);
                for (int count = 1 + samples.below(16); count > 0; count--) {
                    cases.put(type.wrap(value), samples.below(successors + 1));
                    value += 1 + samples.below(stride);
                }
            }
            long mask = round % 5 == 0 ? 31 : -1;
            lower(machine, round % 4 == 0 ? Level.OS : Level.O2, type, mask, cases);
        }
    }

    @Test
    void denseCasesBecomeOneTableOfEquallyLikelyEntries() {
        List<Block> tables = tablesIn(lower(Map.of(0L, 1, 1L, 2, 2L, 3, 3L, 4, 4L, 5, 5L, 1)));
        assertThat(tables).hasSize(1);
        assertThat(tables.getFirst().successors())
                .extracting(edge -> Math.round(edge.probability() * 6))
                .containsExactly(0, 2, 1, 1, 1, 1);
    }

    @Test
    void nearbyCasesWithOneTargetBecomeABitTest() {
        Function lowered = lower(Map.of(9L, 1, 10L, 1, 13L, 1, 32L, 1, 34L, 1, 44L, 1));
        assertThat(tablesIn(lowered)).isEmpty();
        assertThat(lowered.blocks())
                .filteredOn(block -> block.terminator().is(BRANCH))
                .hasSize(2);
    }

    private static List<Block> tablesIn(Function function) {
        return function.blocks().stream()
                .filter(block -> block.terminator().is(SWITCH))
                .toList();
    }

    private static Function lower(Map<Long, Integer> cases) {
        return lower(Machine.all().getFirst(), Level.O2, Type.I32, -1, cases);
    }

    /** Checks a switch on each case and its neighbours. Every edge enters one block, with its number. */
    private static Function lower(Machine machine, Level level, Type type, long mask, Map<Long, Integer> cases) {
        List<byte[]> records = new TreeSet<>(cases.keySet())
                .stream()
                        .flatMap(value -> Stream.of(value - 1, value, value + 1, value + (1L << Integer.SIZE), 0L))
                        .distinct()
                        .map(value -> Twins.recordOf(Constant.of(type, value)))
                        .toList();
        SwitchTable table = new SwitchTable(cases.entrySet().stream()
                .map(entry -> new SwitchTable.Case(entry.getKey(), entry.getValue()))
                .toList());
        int successors = Collections.max(cases.values()) + 1;
        return Twins.compare(machine, level, records, builder -> {
            Block join = builder.newBlock();
            Value selector = builder.binary(AND, Twins.read(builder, 0, type), mask);
            builder.switchOn(selector, table, Collections.nCopies(successors, join));
            for (int i = 0; i < successors; i++) {
                builder.block().successor(i).setArguments(builder.constant(Type.I32, i));
            }
            Twins.write(builder.atEnd(join), 1, join.addParameter(Type.I32));
        });
    }
}
