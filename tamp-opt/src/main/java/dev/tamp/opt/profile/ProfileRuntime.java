package dev.tamp.opt.profile;

import static dev.tamp.ir.Type.I32;
import static dev.tamp.ir.Type.I64;
import static dev.tamp.ir.Type.VOID;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Access;
import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Datum;
import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * The code that adds a module's counters to its profile file at exit. Each module carries its own, which calls only the
 * C library, so any linker command will do. A lock on the file makes processes take turns, and a file that is damaged
 * or from another build is replaced.
 */
final class ProfileRuntime {
    /** Earlier at start and later at exit than the priorities that programs may use. */
    private static final int PRIORITY = 100;

    private static final int LOCK_EXCLUSIVE = 2;
    private static final int DIRECTORY_MODE = 0777;
    private static final Access WORD = Access.aligned(Long.BYTES);

    private final IrModule module;
    private final Type pointer;
    private final Global counters;
    private final Global header;
    private final long fileSize;

    /** The file's contents, and one more byte to find out whether it is too long. */
    private final Global image;

    ProfileRuntime(IrModule module, Global counters, byte[] headerBytes) {
        this.module = module;
        this.counters = counters;
        pointer = module.target().pointerType();
        header = constant(headerBytes);
        fileSize = header.size() + counters.size() + Long.BYTES;
        image = module.add(new Global(module.uniqueName("profile.image"), Symbol.Linkage.INTERNAL));
        image.define(fileSize + 1, List.of());
        image.setAlignment(Long.BYTES);
    }

    void install(Path file) {
        module.constructors().add(new IrModule.Hook(start(), PRIORITY));
        module.destructors().add(new IrModule.Hook(save(file), PRIORITY));
    }

    /** A forked child starts from zero, or what ran before the fork would count twice. */
    private Function start() {
        Builder reset = newFunction("profile.reset");
        reset.zero(reset.addressOf(counters), counters.size(), WORD);
        reset.returnValues();
        Builder code = newFunction("profile.start");
        call(code, "pthread_atfork", I32, code.word(0), code.word(0), code.addressOf(reset.function()));
        code.returnValues();
        return code.function();
    }

    private Function save(Path path) {
        Builder code = newFunction("profile.save");
        List<Path> directories = new ArrayList<>();
        for (Path parent = path.getParent(); parent != null; parent = parent.getParent()) {
            directories.add(parent);
        }
        for (Path directory : directories.reversed()) {
            call(code, "mkdir", I32, text(code, directory.toString()), code.constant(I32, DIRECTORY_MODE));
        }
        Value failure = text(code, "tamp: cannot write the profile " + path);
        Value file = call(code, "fopen", pointer, text(code, path.toString()), text(code, "a+b"));
        returnIf(code, code.binary(Opcode.EQ, file, 0), failure);
        Value descriptor = call(code, "fileno", I32, file);
        call(code, "flock", I32, descriptor, code.constant(I32, LOCK_EXCLUSIVE));
        readImage(code, file);
        addCounters(code);
        call(code, "rewind", VOID, file);
        call(code, "ftruncate", I32, descriptor, code.word(0));
        Value written = call(code, "fwrite", pointer, code.addressOf(image), code.word(1), code.word(fileSize), file);
        Value isUnflushed = code.binary(Opcode.NE, call(code, "fclose", I32, file), 0);
        returnIf(code, code.binary(Opcode.OR, isUnflushed, code.binary(Opcode.NE, written, fileSize)), failure);
        code.returnValues();
        return code.function();
    }

    private void returnIf(Builder code, Value hasFailed, Value message) {
        Block failure = code.newBlock();
        Block success = code.newBlock();
        code.branch(hasFailed, failure, success);
        call(code.atEnd(failure), "perror", VOID, message);
        code.returnValues();
        code.atEnd(success);
    }

    /** Leaves in the image the file, if that is an intact profile of this very module, or else an empty profile. */
    private void readImage(Builder code, Value file) {
        Value start = code.addressOf(image);
        call(code, "rewind", VOID, file);
        Value length = call(code, "fread", pointer, start, code.word(1), code.word(image.size()), file);
        Value order = call(code, "memcmp", I32, start, code.addressOf(header), code.word(header.size()));
        Value isOurs =
                code.binary(Opcode.AND, code.binary(Opcode.EQ, length, fileSize), code.binary(Opcode.EQ, order, 0));
        Value isIntact = code.binary(Opcode.EQ, checksum(code), code.load(I64, storedChecksum(code), WORD));
        Block replace = code.newBlock();
        Block ready = code.newBlock();
        code.branch(code.binary(Opcode.AND, isOurs, isIntact), ready, replace);
        code.atEnd(replace).zero(start, fileSize, WORD);
        code.copy(start, code.addressOf(header), header.size(), Access.aligned(1));
        code.jump(ready);
        code.atEnd(ready);
    }

    private void addCounters(Builder code) {
        Value totals = code.offset(code.addressOf(image), header.size());
        foldWords(code, counters.size(), (unused, offset) -> {
            Value total = code.binary(Opcode.PTRADD, totals, offset);
            Value count = code.load(I64, code.binary(Opcode.PTRADD, code.addressOf(counters), offset), WORD);
            code.store(total, code.binary(Opcode.ADD, code.load(I64, total, WORD), count), WORD);
            return unused;
        });
        Value checksum = checksum(code);
        code.store(storedChecksum(code), checksum, WORD);
    }

    private Value storedChecksum(Builder code) {
        return code.offset(code.addressOf(image), fileSize - Long.BYTES);
    }

    /** As {@link ProfileFile#mix} computes it. */
    private Value checksum(Builder code) {
        return foldWords(code, fileSize - Long.BYTES, (sum, offset) -> {
            Value word = code.load(I64, code.binary(Opcode.PTRADD, code.addressOf(image), offset), WORD);
            return code.binary(Opcode.ADD, code.binary(Opcode.MUL, sum, ProfileFile.MULTIPLIER), word);
        });
    }

    /** A loop over the offsets of the words in {@code size} bytes, which carries one word that starts as zero. */
    private Value foldWords(Builder code, long size, BinaryOperator<Value> step) {
        Block head = code.newBlock();
        Block body = code.newBlock();
        Block end = code.newBlock();
        Value carried = head.addParameter(I64);
        Value offset = head.addParameter(pointer);
        code.jump(head, code.constant(I64, 0), code.word(0));
        code.atEnd(head).branch(code.binary(Opcode.ULT, offset, size), body, end);
        code.atEnd(body);
        code.jump(head, step.apply(carried, offset), code.binary(Opcode.ADD, offset, Long.BYTES));
        code.atEnd(end);
        return carried;
    }

    private Builder newFunction(String stem) {
        Function function = module.newFunction(module.uniqueName(stem), Symbol.Linkage.INTERNAL, Signature.of(VOID));
        function.attributes().add(Function.Attribute.COLD);
        return new Builder(function);
    }

    /** Calls the C library. A local symbol of the program's that has the same name steps aside. */
    private Value call(Builder code, String name, Type result, Value... arguments) {
        List<AbiType> parameters = new ArrayList<>();
        for (Value argument : arguments) {
            boolean isNarrow = argument.type() != pointer;
            parameters.add(
                    new AbiType.Scalar(argument.type(), isNarrow ? AbiType.Extension.SIGN : AbiType.Extension.NONE));
        }
        Signature signature = new Signature(parameters, Signature.of(result).results(), Signature.NOT_VARIADIC);
        Symbol callee = module.symbol(name);
        if (callee != null && callee.isLocal()) {
            module.rename(callee, module.uniqueName(name));
        }
        if (callee == null || callee.isLocal()) {
            callee = module.newFunction(name, Symbol.Linkage.EXTERNAL, signature);
        }
        return code.call(signature, code.addressOf(callee), arguments);
    }

    private Value text(Builder code, String text) {
        return code.addressOf(constant((text + "\0").getBytes(UTF_8)));
    }

    private Global constant(byte[] bytes) {
        Global global = module.add(new Global(module.uniqueName("profile.constant"), Symbol.Linkage.PRIVATE));
        global.define(bytes.length, List.of(new Datum.Bytes(0, bytes)));
        global.setReadOnly(true);
        return global;
    }
}
