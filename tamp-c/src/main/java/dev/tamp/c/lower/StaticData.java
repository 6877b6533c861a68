package dev.tamp.c.lower;

import dev.tamp.c.ast.AddressConstant;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Initializer;
import dev.tamp.c.ast.Place;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Field;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Datum;
import dev.tamp.ir.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns a constant initializer into the bytes and addresses of a global. */
final class StaticData {
    /** A longer run of zeros is left out rather than stored. */
    private static final int LONGEST_GAP = 64;

    private final ModuleLowering module;
    private final List<Datum> data = new ArrayList<>();
    private byte[] run = new byte[LONGEST_GAP];
    private long runStart;
    private int runLength;

    private StaticData(ModuleLowering module) {
        this.module = module;
    }

    static List<Datum> of(Initializer initializer, ModuleLowering module) {
        StaticData data = new StaticData(module);
        data.addAll(initializer, 0);
        data.endRun();
        return data.data;
    }

    private void addAll(Initializer initializer, long offset) {
        for (Initializer.Entry entry : initializer.entries()) {
            Field.Bits bits = entry.bits();
            if (bits != null && entry.value() instanceof Expr.Literal literal) {
                addBits(offset * Byte.SIZE + entry.firstBit(), bits.width(), literal.value());
            } else {
                add(offset + entry.offset(), (int) entry.size(), entry.value());
            }
        }
    }

    private void add(long offset, int size, Expr value) {
        switch (value) {
            case Expr.Literal literal -> {
                int at = reserve(offset, size);
                for (int i = 0; i < size; i++) {
                    run[at + i] = (byte) ((i < Long.BYTES
                                    ? literal.value().low()
                                    : literal.value().high())
                            >> (i * Byte.SIZE));
                }
            }
            case Place.StringLiteral string -> {
                int length = Math.min(size, string.bytes().length);
                int at = reserve(offset, length);
                System.arraycopy(string.bytes(), 0, run, at, length);
            }
            case Expr.Compose compose -> {
                int laneSize = (int) compose.type().element().size();
                for (int i = 0; i < compose.lanes().size(); i++) {
                    add(offset + (long) i * laneSize, laneSize, compose.lanes().get(i));
                }
            }
            case Expr.Reinterpret cast -> add(offset, size, cast.operand());
            case Expr.Load(Place.CompoundLiteral literal, CType _, int _) -> addAll(literal.initializer(), offset);
            default -> addAddress(offset, size, value);
        }
    }

    private void addAddress(long offset, int size, Expr value) {
        AddressConstant address = AddressConstant.of(value);
        if (address == null) {
            module.error(value.location(), "the initializer is not constant");
        } else if (address.base() == null) {
            add(offset, size, Expr.Literal.of(address.offset(), value.type(), value.location()));
        } else {
            endRun();
            Symbol subtracted = address.subtracted() == null ? null : symbolOf(address.subtracted());
            data.add(new Datum.Address(offset, size, symbolOf(address.base()), address.offset(), subtracted));
        }
    }

    private Symbol symbolOf(Expr base) {
        return switch (base) {
            case Place.StringLiteral string -> module.string(string);
            case Expr.LabelAddress label -> module.label(label.target());
            default -> module.symbol(((Place.Named) base).entity());
        };
    }

    private void addBits(long firstBit, int width, Constant value) {
        for (int i = 0; i < width; i++) {
            int at = reserve((firstBit + i) / Byte.SIZE, 1);
            long bit = (i < Long.SIZE ? value.low() : value.high()) >> i & 1;
            run[at] |= (byte) (bit << ((firstBit + i) % Byte.SIZE));
        }
    }

    /** Makes the current run cover those bytes, and returns the index of the first. */
    private int reserve(long offset, int size) {
        if (runLength == 0 || offset > runStart + runLength + LONGEST_GAP) {
            endRun();
            runStart = offset;
        }
        int at = (int) (offset - runStart);
        runLength = Math.max(runLength, at + size);
        if (runLength > run.length) {
            run = Arrays.copyOf(run, Math.max(runLength, 2 * run.length));
        }
        return at;
    }

    private void endRun() {
        if (runLength > 0) {
            data.add(new Datum.Bytes(runStart, Arrays.copyOf(run, runLength)));
            Arrays.fill(run, 0, runLength, (byte) 0);
            runLength = 0;
        }
    }
}
