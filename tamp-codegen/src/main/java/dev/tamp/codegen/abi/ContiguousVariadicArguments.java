package dev.tamp.codegen.abi;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * A {@code va_list} that is one pointer. The free integer registers are saved directly below the stack arguments, so
 * that it walks from the ones into the others.
 *
 * @param isByReference whether an argument of the type is passed as the address of a copy
 * @param alignment of an argument that is passed by value
 */
public record ContiguousVariadicArguments(
        int firstRegister, int registerCount, Predicate<AbiType> isByReference, ToIntFunction<AbiType> alignment)
        implements VariadicArguments {
    @Override
    public SaveArea saveArea(Builder builder, Placement.Usage named) {
        Type word = builder.pointerType();
        List<Piece> registers = new ArrayList<>();
        for (int i = named.integerRegisters(); i < registerCount; i++) {
            registers.add(Piece.of(registers.size() * word.size(), word, firstRegister + i));
        }
        long size = (long) registers.size() * word.size();
        Value incoming = builder.function().incomingArguments();
        incoming.setImmediate(size);
        return new SaveArea(builder.offset(incoming, -size), registers);
    }

    @Override
    public void start(Builder builder, Value list, Placement.Usage named, Value saveArea) {
        builder.store(list, builder.offset(saveArea, named.stackBytes()));
    }

    @Override
    public Value next(Builder builder, Value list, AbiType type) {
        if (isByReference.test(type)) {
            Type word = builder.pointerType();
            return builder.load(word, VariadicCode.takeFromMemory(builder, list, word.size(), word.size()));
        }
        return VariadicCode.takeFromMemory(builder, list, Assignment.sizeOf(type), alignment.applyAsInt(type));
    }
}
