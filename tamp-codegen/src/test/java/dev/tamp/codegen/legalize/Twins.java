package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.ADD;
import static dev.tamp.ir.Opcode.EQ;
import static dev.tamp.ir.Opcode.NE;
import static dev.tamp.ir.Opcode.PTRADD;
import static dev.tamp.ir.Opcode.ULT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tamp.codegen.abi.FunctionLowering;
import dev.tamp.ir.Access;
import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Datum;
import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.SoftFloat;
import dev.tamp.ir.interpret.Interpreter;
import dev.tamp.ir.interpret.Termination;
import dev.tamp.ir.text.IrPrinter;
import dev.tamp.opt.manager.Level;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Interprets a function as it is written and as it is legalized, and compares what the two leave in memory. */
final class Twins {
    private static final long STEP_LIMIT = 50_000_000;
    private static final int ALIGNMENT = 16;

    private Twins() {}

    /**
     * Runs both on each of {@code records}, which have one size, a multiple of 16.
     *
     * @param body writes the function but for its return; the one parameter is the address of a record
     * @return the legalized function
     */
    static Function compare(Machine machine, Level level, List<byte[]> records, Consumer<Builder> body) {
        IrModule module = new IrModule("twins", machine.target());
        Function written = define(module, "written", body);
        Function legalized = define(module, "legalized", body);
        Function main = module.newFunction("main", Symbol.Linkage.EXTERNAL, Signature.of(Type.I32));
        int size = records.getFirst().length;
        Value[] memories = writeCalls(new Builder(main), module, records, List.of(written, legalized));
        writeComparison(new Builder(main), memories, (long) size * records.size());

        machine.run(machine.passes(), module, legalized, level);
        for (Function other : List.of(written, main)) {
            FunctionLowering.run(other, machine.lowering().convention());
        }
        assertThat(Interpreter.run(SimulatedRegisters.applyTo(module), OutputStream.nullOutputStream(), STEP_LIMIT))
                .as(() -> "%s:%n%s%s".formatted(machine, IrPrinter.print(written), IrPrinter.print(legalized)))
                .isEqualTo(new Termination.Exited(0));
        return legalized;
    }

    private static Function define(IrModule module, String name, Consumer<Builder> body) {
        Signature signature = Signature.of(Type.VOID, module.target().pointerType());
        Builder builder = new Builder(module.newFunction(name, Symbol.Linkage.INTERNAL, signature));
        body.accept(builder);
        builder.returnValues();
        return builder.function();
    }

    private static Value[] writeCalls(Builder main, IrModule module, List<byte[]> records, List<Function> twins) {
        Value[] memories = new Value[twins.size()];
        for (int i = 0; i < memories.length; i++) {
            Global memory = module.add(new Global("memory" + i, Symbol.Linkage.INTERNAL));
            memories[i] = main.addressOf(memory);
            List<Datum> contents = new ArrayList<>();
            long offset = 0;
            for (byte[] record : records) {
                contents.add(new Datum.Bytes(offset, record));
                main.call(twins.get(i), main.offset(memories[i], offset));
                offset += record.length;
            }
            memory.define(offset, contents);
            memory.setAlignment(ALIGNMENT);
        }
        return memories;
    }

    private static void writeComparison(Builder main, Value[] memories, long size) {
        Block loop = main.newBlock();
        Block same = main.newBlock();
        Block exit = main.newBlock();
        main.jump(loop, main.word(0));
        Value offset = loop.addParameter(main.pointerType());
        main.atEnd(loop);
        Value first = main.load(Type.I64, main.binary(PTRADD, memories[0], offset));
        Value second = main.load(Type.I64, main.binary(PTRADD, memories[1], offset));
        main.branch(main.binary(EQ, first, second), same, exit);
        loop.successor(1).setArguments(main.constant(Type.I32, 1));
        Value next = main.atEnd(same).binary(ADD, offset, Long.BYTES);
        main.branch(main.binary(ULT, next, size), loop, exit);
        same.successor(0).setArguments(next);
        same.successor(1).setArguments(main.constant(Type.I32, 0));
        main.atEnd(exit).returnValues(exit.addParameter(Type.I32));
    }

    /** A record with each constant in 16 bytes of its own, and 16 more for a result. */
    static byte[] recordOf(Constant... constants) {
        ByteBuffer buffer =
                ByteBuffer.allocate(ALIGNMENT * (constants.length + 1)).order(ByteOrder.LITTLE_ENDIAN);
        for (Constant constant : constants) {
            buffer.putLong(constant.low()).putLong(constant.high());
        }
        return buffer.array();
    }

    /** Reads constant number {@code index} of a {@linkplain #recordOf record}. */
    static Value read(Builder builder, int index, Type type) {
        Value address = builder.offset(builder.parameter(0), (long) ALIGNMENT * index);
        return type == Type.BOOL ? builder.binary(NE, builder.load(Type.I8, address), 0) : builder.load(type, address);
    }

    /** Writes a result, without the bits that the IR leaves open: a NaN's, and the padding of an F80. */
    static void write(Builder builder, int index, Value value) {
        Type type = value.type();
        Value stored = type == Type.BOOL ? builder.resize(value, Type.I8, false) : value;
        if (type.isFloat()) {
            stored = builder.select(
                    builder.binary(Opcode.FEQ, value, value), value, builder.constant(SoftFloat.nan(type)));
        }
        Value address = builder.offset(builder.parameter(0), (long) ALIGNMENT * index);
        builder.store(address, stored);
        if (type == Type.F80) {
            int used = type.bits() / Byte.SIZE;
            builder.zero(builder.offset(address, used), type.size() - used, Access.aligned(1));
        }
    }
}
