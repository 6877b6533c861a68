package dev.tamp.codegen.x86;

import static dev.tamp.codegen.x86.SystemVConvention.INTEGER_ARGUMENTS;
import static dev.tamp.codegen.x86.SystemVConvention.SSE_ARGUMENT_COUNT;
import static dev.tamp.codegen.x86.SystemVConvention.XMM0;

import dev.tamp.codegen.abi.Assignment;
import dev.tamp.codegen.abi.Piece;
import dev.tamp.codegen.abi.Placement;
import dev.tamp.codegen.abi.VariadicArguments;
import dev.tamp.codegen.abi.VariadicCode;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** x86-64's {@code va_list}: two offsets into an area of saved registers, and a pointer into the stack arguments. */
final class SystemVVariadicArguments implements VariadicArguments {
    private static final int STACK_FIELD = 8;
    private static final int SAVE_AREA_FIELD = 16;

    /** The part of the save area for one register file, and the field of the list that steps through it. */
    private record Section(Eightbytes.Bank bank, int field, int start, int stride, int count) {
        int offsetOf(int register) {
            return start + register * stride;
        }
    }

    private static final Section INTEGERS =
            new Section(Eightbytes.Bank.INTEGER, 0, 0, Eightbytes.SIZE, INTEGER_ARGUMENTS.size());
    private static final Section VECTORS = new Section(
            Eightbytes.Bank.SSE, 4, INTEGERS.offsetOf(INTEGERS.count()), Type.V128.size(), SSE_ARGUMENT_COUNT);

    @Override
    public SaveArea saveArea(Builder builder, Placement.Usage named) {
        List<Piece> registers = new ArrayList<>();
        for (int i = named.integerRegisters(); i < INTEGERS.count(); i++) {
            registers.add(Piece.of(INTEGERS.offsetOf(i), Type.I64, INTEGER_ARGUMENTS.get(i)));
        }
        for (int i = named.floatRegisters(); i < VECTORS.count(); i++) {
            registers.add(Piece.of(VECTORS.offsetOf(i), Type.V128, XMM0 + i));
        }
        return new SaveArea(
                builder.newSlot("registers", VECTORS.offsetOf(VECTORS.count()), VECTORS.stride()), registers);
    }

    @Override
    public void start(Builder builder, Value list, Placement.Usage named, Value saveArea) {
        builder.store(list, builder.constant(Type.I32, INTEGERS.offsetOf(named.integerRegisters())));
        builder.store(
                builder.offset(list, VECTORS.field()),
                builder.constant(Type.I32, VECTORS.offsetOf(named.floatRegisters())));
        builder.store(
                builder.offset(list, STACK_FIELD),
                builder.offset(builder.function().incomingArguments(), named.stackBytes()));
        builder.store(builder.offset(list, SAVE_AREA_FIELD), saveArea);
    }

    @Override
    public Value next(Builder builder, Value list, AbiType type) {
        long size = Assignment.sizeOf(type);
        Supplier<Value> onStack = () -> VariadicCode.takeFromMemory(
                builder, builder.offset(list, STACK_FIELD), size, Assignment.alignmentOf(type));
        List<Eightbytes.Part> parts = Eightbytes.classifyArgument(type);
        if (parts == null) {
            return onStack.get();
        }
        Value fits = null;
        for (Section section : List.of(INTEGERS, VECTORS)) {
            int needed = Eightbytes.count(parts, section.bank());
            if (needed > 0) {
                Value offset = builder.load(Type.I32, builder.offset(list, section.field()));
                Value hasRoom = builder.binary(Opcode.ULE, offset, section.offsetOf(section.count() - needed));
                fits = fits == null ? hasRoom : builder.binary(Opcode.AND, fits, hasRoom);
            }
        }
        Supplier<Value> inRegisters = () -> takeRegisters(builder, list, size, parts);
        return fits == null ? inRegisters.get() : VariadicCode.choose(builder, fits, inRegisters, onStack);
    }

    private static Value takeRegisters(Builder builder, Value list, long size, List<Eightbytes.Part> parts) {
        Value saveArea = builder.load(Type.I64, builder.offset(list, SAVE_AREA_FIELD));
        List<Piece> pieces = new ArrayList<>();
        List<Value> sources = new ArrayList<>();
        for (Eightbytes.Part part : parts) {
            Section section = part.bank() == INTEGERS.bank() ? INTEGERS : VECTORS;
            Value field = builder.offset(list, section.field());
            Value offset = builder.load(Type.I32, field);
            builder.store(field, builder.binary(Opcode.ADD, offset, section.stride()));
            pieces.add(part.in(0));
            sources.add(builder.binary(Opcode.PTRADD, saveArea, builder.resize(offset, Type.I64, false)));
        }
        return VariadicCode.gather(builder, size, pieces, sources);
    }
}
