package dev.tamp.ir.interpret;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Type;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The program's memory: separate objects with unmapped gaps between them, all below 2 GB. Each is aligned as it asked
 * and no better, so that a wrong claim of alignment shows.
 */
final class Memory {
    /** Where an object lives, and what may be done with it. */
    enum Area {
        STATIC,
        READ_ONLY,
        /** A symbol that another module would define. */
        MISSING,
        HEAP,
        STACK
    }

    private static final class Allocation {
        final long start;
        final byte[] bytes;
        final byte[] unknown;
        final boolean[] poisoned;
        Area area;

        Allocation(long start, int size, Area area) {
            this.start = start;
            this.area = area;
            bytes = new byte[size];
            unknown = new byte[size];
            poisoned = new boolean[size];
        }

        int offsetOf(long address) {
            return (int) (address - start);
        }
    }

    private static final long DATA_START = 0x10000;
    private static final long STACK_START = 0x7000_0000;
    private static final long STACK_END = STACK_START + (64 << 20);
    private static final long DATA_LIMIT = 256 << 20;
    private static final int GAP = 64;

    private final NavigableMap<Long, Allocation> allocations = new TreeMap<>();
    private long dataTop = DATA_START;
    private long liveData;
    private long stackTop = STACK_START;

    /** A new object. Static ones are zero, and the others uninitialized. */
    long allocate(long size, int alignment, Area area) {
        boolean onStack = area == Area.STACK;
        long step = 2L * alignment;
        long start = Math.ceilDiv((onStack ? stackTop : dataTop) + GAP, step) * step + alignment;
        long room = onStack ? STACK_END - start : Math.min(STACK_START - GAP - start, DATA_LIMIT - liveData);
        if (size < 0 || size > room) {
            throw Halt.unsupported(onStack ? "the stack is full" : "memory is full");
        }
        if (onStack) {
            stackTop = start + size;
        } else {
            dataTop = start + size;
            liveData += size + GAP;
        }
        Allocation allocation = new Allocation(start, (int) size, area);
        if (onStack || area == Area.HEAP) {
            Arrays.fill(allocation.unknown, (byte) -1);
        }
        allocations.put(start, allocation);
        return start;
    }

    void makeReadOnly(long address) {
        find(address, 0, false).area = Area.READ_ONLY;
    }

    /** The size of the heap object that starts at {@code address}. */
    long heapSize(long address) {
        Allocation allocation = allocations.get(address);
        if (allocation == null || allocation.area != Area.HEAP) {
            throw Halt.undefined("the address is not that of a live heap object");
        }
        return allocation.bytes.length;
    }

    void free(long address) {
        liveData -= heapSize(address) + GAP;
        allocations.remove(address);
    }

    long stackTop() {
        return stackTop;
    }

    /** Takes stack space that nothing may touch. */
    void reserveStack(long size) {
        stackTop += size;
        allocate(0, 1, Area.STACK);
    }

    /** Frees all that was put on the stack since it had this top. */
    void releaseStack(long top) {
        allocations.tailMap(top, false).clear();
        stackTop = top;
    }

    Bits load(Type type, long address) {
        Allocation allocation = find(address, type.size(), false);
        int offset = allocation.offsetOf(address);
        for (int i = 0; i < usedBytes(type); i++) {
            if (allocation.poisoned[offset + i]) {
                return Bits.poison(Constant.read(type, allocation.bytes, offset));
            }
        }
        return new Bits(
                Constant.read(type, allocation.bytes, offset), Constant.read(type, allocation.unknown, offset), false);
    }

    void store(long address, Bits bits) {
        int size = bits.type().size();
        Allocation allocation = find(address, size, true);
        int offset = allocation.offsetOf(address);
        System.arraycopy(bits.value().toBytes(), 0, allocation.bytes, offset, size);
        System.arraycopy(bits.unknown().toBytes(), 0, allocation.unknown, offset, size);
        Arrays.fill(allocation.unknown, offset + usedBytes(bits.type()), offset + size, (byte) -1);
        Arrays.fill(allocation.poisoned, offset, offset + size, bits.poisoned());
    }

    /** The bytes that are not padding. */
    private static int usedBytes(Type type) {
        return type.bits() / Byte.SIZE;
    }

    void store(long address, byte[] bytes) {
        fill(address, Bits.of(Type.I8, 0), bytes.length);
        Allocation allocation = find(address, bytes.length, true);
        System.arraycopy(bytes, 0, allocation.bytes, allocation.offsetOf(address), bytes.length);
    }

    void fill(long address, Bits filler, long count) {
        if (count != 0) {
            Allocation allocation = find(address, count, true);
            int start = allocation.offsetOf(address);
            int end = start + (int) count;
            Arrays.fill(allocation.bytes, start, end, (byte) filler.value().low());
            Arrays.fill(allocation.unknown, start, end, (byte) filler.unknown().low());
            Arrays.fill(allocation.poisoned, start, end, filler.poisoned());
        }
    }

    /** Copies between ranges that must be disjoint or identical. */
    void copy(long destination, long source, long count) {
        if (destination != source && Math.abs(destination - source) < count) {
            throw Halt.undefined("the ranges of a copy overlap");
        }
        move(destination, source, count);
    }

    void move(long destination, long source, long count) {
        if (count != 0) {
            Allocation from = find(source, count, false);
            Allocation to = find(destination, count, true);
            int fromOffset = from.offsetOf(source);
            int toOffset = to.offsetOf(destination);
            System.arraycopy(from.bytes, fromOffset, to.bytes, toOffset, (int) count);
            System.arraycopy(from.unknown, fromOffset, to.unknown, toOffset, (int) count);
            System.arraycopy(from.poisoned, fromOffset, to.poisoned, toOffset, (int) count);
        }
    }

    /** A byte that the program's behavior depends on. */
    int knownByte(long address) {
        return (int) load(Type.I8, address).unsigned("a byte that the library reads");
    }

    /** The bytes before the first zero, but at most {@code limit}, one in each char. */
    String string(long address, long limit) {
        StringBuilder text = new StringBuilder();
        while (text.length() < limit && knownByte(address + text.length()) != 0) {
            text.append((char) knownByte(address + text.length()));
        }
        return text.toString();
    }

    private Allocation find(long address, long size, boolean writes) {
        Map.Entry<Long, Allocation> entry = allocations.floorEntry(address);
        Allocation allocation = entry == null ? null : entry.getValue();
        if (allocation != null && allocation.area == Area.MISSING) {
            throw Halt.unsupported("the variable is not defined in this module");
        }
        if (allocation == null || size < 0 || size > allocation.bytes.length - (address - allocation.start)) {
            throw Halt.undefined("the access lies outside every live object");
        }
        if (writes && allocation.area == Area.READ_ONLY) {
            throw Halt.undefined("the object is read-only");
        }
        return allocation;
    }
}
