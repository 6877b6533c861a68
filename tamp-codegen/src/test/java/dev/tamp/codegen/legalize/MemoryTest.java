package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.AND;
import static dev.tamp.ir.Opcode.ATOMIC_EXCHANGE;
import static dev.tamp.ir.Opcode.ATOMIC_NAND;
import static dev.tamp.ir.Opcode.COMPARE_EXCHANGE;
import static dev.tamp.ir.Opcode.MEMMOVE;
import static dev.tamp.ir.Opcode.MEMSET;

import dev.tamp.ir.Access;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.manager.Level;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Copies, fills, misaligned and atomic accesses and over-aligned stack memory keep their meaning. */
final class MemoryTest {
    private static final String MACHINES = "dev.tamp.codegen.legalize.Machine#all";
    private static final int RECORD_SIZE = 320;

    private final Samples samples = new Samples();

    private void compare(Machine machine, BiConsumer<Builder, Value> body) {
        Twins.compare(
                machine,
                Level.O2,
                List.of(samples.bytes(RECORD_SIZE)),
                builder -> body.accept(builder, builder.parameter(0)));
    }

    @ParameterizedTest
    @MethodSource(MACHINES)
    void copiesMovesAndFills(Machine machine) {
        for (int size = 0; size <= 130; size += size < 34 ? 1 : 12) {
            for (int alignment : List.of(1, 2, 16)) {
                long count = size;
                Access access = Access.aligned(alignment);
                compare(machine, (builder, base) -> {
                    Value near = builder.offset(base, alignment);
                    Value far = builder.offset(base, RECORD_SIZE / 2);
                    builder.copy(far, near, count, access);
                    builder.emit(MEMMOVE, Type.VOID, access, near, base, builder.word(count));
                });
                compare(machine, (builder, base) -> {
                    Value near = builder.offset(base, alignment);
                    Value far = builder.offset(base, RECORD_SIZE / 2);
                    builder.emit(MEMSET, Type.VOID, access, near, builder.load(Type.I8, base), builder.word(count));
                    builder.emit(MEMSET, Type.VOID, access, far, builder.constant(Type.I8, 0xa5), builder.word(count));
                });
            }
        }
    }

    @ParameterizedTest
    @MethodSource(MACHINES)
    void misalignedAccesses(Machine machine) {
        for (Type type : List.of(Type.I16, Type.I32, Type.I64, Type.I128, Type.F32, Type.F64, Type.F128, Type.V128)) {
            for (int alignment : List.of(1, 2, 4)) {
                Access access = Access.aligned(alignment);
                compare(
                        machine,
                        (builder, base) -> builder.store(
                                builder.offset(base, 32 + alignment),
                                builder.load(type, builder.offset(base, alignment), access),
                                access));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(MACHINES)
    void atomicOperations(Machine machine) {
        for (Type type : List.of(Type.I8, Type.I16, Type.I32, Type.I64)) {
            Access access = Access.atomic(type.size(), Access.Ordering.SEQUENTIAL);
            for (Opcode opcode : EnumSet.range(ATOMIC_EXCHANGE, ATOMIC_NAND)) {
                compare(machine, (builder, base) -> {
                    Value address = builder.offset(base, 3L * type.size());
                    Twins.write(builder, 3, builder.emit(opcode, type, access, address, Twins.read(builder, 2, type)));
                });
            }
            compare(machine, (builder, base) -> {
                Value address = builder.offset(base, type.size());
                Value held = builder.load(type, address, access);
                Value other = builder.not(held);
                Twins.write(builder, 2, builder.emit(COMPARE_EXCHANGE, type, access, address, other, other));
                Twins.write(builder, 3, builder.emit(COMPARE_EXCHANGE, type, access, address, held, other));
                builder.store(base, held, access);
            });
        }
    }

    @ParameterizedTest
    @MethodSource(MACHINES)
    void overAlignedStackMemory(Machine machine) {
        int alignment = 64;
        compare(machine, (builder, base) -> {
            int index = 0;
            for (Value memory :
                    List.of(builder.newSlot("", 72, alignment), builder.stackAllocate(builder.word(72), alignment))) {
                builder.copy(memory, base, 72, Access.aligned(1));
                Twins.write(builder, index++, builder.binary(AND, memory, alignment - 1));
                Twins.write(builder, index++, builder.load(Type.I64, builder.offset(memory, 64)));
            }
        });
    }
}
