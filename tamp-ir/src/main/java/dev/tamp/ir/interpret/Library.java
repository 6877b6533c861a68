package dev.tamp.ir.interpret;

import dev.tamp.ir.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The few functions of the C library that test programs need. Text holds one byte in each char. */
final class Library {
    private static final int HEAP_ALIGNMENT = 16;

    private final Memory memory;
    private final Type pointerType;
    private final OutputStream output;

    Library(Memory memory, Type pointerType, OutputStream output) {
        this.memory = memory;
        this.pointerType = pointerType;
        this.output = output;
    }

    static Halt exit(Bits code) {
        return Halt.with(new Termination.Exited((int) code.unsigned("the exit code") & 0xff));
    }

    /** Calls a function, and gives its integer result, or 0 if it has none. */
    long call(String name, List<Bits> values) {
        Arguments arguments = new Arguments(values);
        return switch (name) {
            case "putchar" -> {
                int character = (int) arguments.unsigned() & 0xff;
                write(Character.toString(character));
                yield character;
            }
            case "puts" -> write(string(arguments) + "\n");
            case "printf" -> write(format(arguments));
            case "sprintf" -> storeText(arguments.unsigned(), Long.MAX_VALUE, format(arguments));
            case "snprintf" -> storeText(arguments.unsigned(), arguments.unsigned(), format(arguments));
            case "abort" -> throw Halt.aborted("the program called abort");
            case "exit" -> throw exit(arguments.next());
            case "malloc" -> allocate(arguments.unsigned());
            case "calloc" -> allocateZeroed(arguments.unsigned(), arguments.unsigned());
            case "realloc" -> reallocate(arguments.unsigned(), arguments.unsigned());
            case "free" -> free(arguments.unsigned());
            case "memcpy", "memmove", "memset", "strcpy" -> overwrite(name, arguments.unsigned(), arguments);
            case "memcmp" -> compare(arguments.unsigned(), arguments.unsigned(), arguments.unsigned());
            case "strlen" -> string(arguments).length();
            case "strcmp" -> string(arguments).compareTo(string(arguments));
            default -> throw Halt.unsupported("'" + name + "' is neither in this module nor in the interpreter");
        };
    }

    private String string(Arguments arguments) {
        return memory.string(arguments.unsigned(), Long.MAX_VALUE);
    }

    private String format(Arguments arguments) {
        return new Printf(memory, pointerType, arguments).format(string(arguments));
    }

    private int write(String text) {
        try {
            output.write(text.getBytes(StandardCharsets.ISO_8859_1));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return text.length();
    }

    private int storeText(long address, long capacity, String text) {
        if (capacity != 0) {
            String kept = capacity > 0 && capacity <= text.length() ? text.substring(0, (int) capacity - 1) : text;
            memory.store(address, (kept + "\0").getBytes(StandardCharsets.ISO_8859_1));
        }
        return text.length();
    }

    private long overwrite(String name, long destination, Arguments arguments) {
        switch (name) {
            case "memcpy" -> memory.copy(destination, arguments.unsigned(), arguments.unsigned());
            case "memmove" -> memory.move(destination, arguments.unsigned(), arguments.unsigned());
            case "memset" -> memory.fill(destination, arguments.next(), arguments.unsigned());
            default -> storeText(destination, Long.MAX_VALUE, string(arguments));
        }
        return destination;
    }

    private int compare(long left, long right, long count) {
        int difference = 0;
        for (long i = 0; difference == 0 && i != count; i++) {
            difference = memory.knownByte(left + i) - memory.knownByte(right + i);
        }
        return difference;
    }

    private long allocate(long size) {
        return memory.allocate(size, HEAP_ALIGNMENT, Memory.Area.HEAP);
    }

    private long allocateZeroed(long count, long size) {
        if (Math.unsignedMultiplyHigh(count, size) != 0) {
            return 0;
        }
        long address = allocate(count * size);
        memory.fill(address, Bits.of(Type.I8, 0), count * size);
        return address;
    }

    private long reallocate(long old, long size) {
        long address = allocate(size);
        memory.move(address, old, old == 0 ? 0 : Math.min(size, memory.heapSize(old)));
        free(old);
        return address;
    }

    private long free(long address) {
        if (address != 0) {
            memory.free(address);
        }
        return 0;
    }
}
