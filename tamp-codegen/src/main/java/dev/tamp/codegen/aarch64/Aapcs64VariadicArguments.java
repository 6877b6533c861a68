package dev.tamp.codegen.aarch64;

import static dev.tamp.codegen.aarch64.Aapcs64Convention.PAIR_SIZE;
import static dev.tamp.codegen.aarch64.Aapcs64Convention.REGISTER_COUNT;
import static dev.tamp.codegen.aarch64.Aapcs64Convention.V0;
import static dev.tamp.codegen.aarch64.Aapcs64Convention.WORD_SIZE;
import static dev.tamp.codegen.aarch64.Aapcs64Convention.X0;
import static dev.tamp.ir.Opcode.ADD;
import static dev.tamp.ir.Opcode.PTRADD;
import static dev.tamp.ir.Opcode.SLE;

import dev.tamp.codegen.abi.Assignment;
import dev.tamp.codegen.abi.Homogeneous;
import dev.tamp.codegen.abi.Piece;
import dev.tamp.codegen.abi.Placement;
import dev.tamp.codegen.abi.VariadicArguments;
import dev.tamp.codegen.abi.VariadicCode;
import dev.tamp.codegen.rewrite.Bits;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * AArch64's {@code va_list}: a pointer into the stack arguments and, for each register file, the top of its saved
 * registers and a negative offset from there.
 */
final class Aapcs64VariadicArguments implements VariadicArguments {
    /** The part of the save area for one register file, and its two fields in the list. */
    private record Section(int topField, int offsetField, int top, Type type, int firstRegister) {
        int offsetOf(int register) {
            return (register - REGISTER_COUNT) * type.size();
        }

        void addRegisters(int from, List<Piece> registers) {
            for (int i = from; i < REGISTER_COUNT; i++) {
                registers.add(Piece.of(top + offsetOf(i), type, firstRegister + i));
            }
        }

        void start(Builder builder, Value list, int used, Value saveArea) {
            builder.store(builder.offset(list, topField), builder.offset(saveArea, top));
            builder.store(builder.offset(list, offsetField), builder.constant(Type.I32, offsetOf(used)));
        }
    }

    private static final Section INTEGERS = new Section(8, 24, REGISTER_COUNT * WORD_SIZE, Type.I64, X0);
    private static final Section VECTORS =
            new Section(16, 28, INTEGERS.top() + REGISTER_COUNT * Type.V128.size(), Type.V128, V0);

    @Override
    public SaveArea saveArea(Builder builder, Placement.Usage named) {
        List<Piece> registers = new ArrayList<>();
        INTEGERS.addRegisters(named.integerRegisters(), registers);
        VECTORS.addRegisters(named.floatRegisters(), registers);
        return new SaveArea(builder.newSlot("registers", VECTORS.top(), PAIR_SIZE), registers);
    }

    @Override
    public void start(Builder builder, Value list, Placement.Usage named, Value saveArea) {
        builder.store(list, builder.offset(builder.function().incomingArguments(), named.stackBytes()));
        INTEGERS.start(builder, list, named.integerRegisters(), saveArea);
        VECTORS.start(builder, list, named.floatRegisters(), saveArea);
    }

    @Override
    public Value next(Builder builder, Value list, AbiType type) {
        if (Aapcs64Convention.isByReference(type)) {
            return builder.load(Type.I64, next(builder, list, AbiType.of(Type.I64)));
        }
        long size = Assignment.sizeOf(type);
        if (size == 0) {
            return list;
        }
        int alignment = Aapcs64Convention.alignmentOf(type);
        Homogeneous floats = Homogeneous.of(type);
        Section section = floats == null ? INTEGERS : VECTORS;
        long taken = floats == null ? Bits.alignUp(size, WORD_SIZE) : (long) floats.count() * Type.V128.size();

        // The offset moves on even if the argument does not fit, since later ones then go on the stack too.
        Value field = builder.offset(list, section.offsetField());
        Value stored = builder.load(Type.I32, field);
        boolean startsPair = floats == null && alignment == PAIR_SIZE && size > WORD_SIZE;
        Value offset = startsPair ? Bits.alignUp(builder, stored, PAIR_SIZE) : stored;
        Value end = builder.binary(ADD, offset, taken);
        builder.store(field, end);
        Supplier<Value> inRegisters = () -> {
            Value top = builder.load(Type.I64, builder.offset(list, section.topField()));
            Value first = builder.binary(PTRADD, top, builder.resize(offset, Type.I64, true));
            return floats == null ? first : gather(builder, first, floats, size);
        };
        return VariadicCode.choose(
                builder,
                builder.binary(SLE, end, 0),
                inRegisters,
                () -> VariadicCode.takeFromMemory(builder, list, size, alignment));
    }

    private static Value gather(Builder builder, Value first, Homogeneous floats, long size) {
        List<Value> sources = new ArrayList<>();
        for (long i = 0; i < floats.count(); i++) {
            sources.add(builder.offset(first, i * Type.V128.size()));
        }
        return VariadicCode.gather(builder, size, floats.piecesFrom(V0), sources);
    }
}
