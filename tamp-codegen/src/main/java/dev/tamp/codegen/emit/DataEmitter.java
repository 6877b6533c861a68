package dev.tamp.codegen.emit;

import dev.tamp.codegen.CodegenOptions;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Datum;
import dev.tamp.ir.Global;
import dev.tamp.ir.Symbol;

/** Writes variables and constants. */
final class DataEmitter {
    private static final int BYTES_A_LINE = 256;

    /** A run of zeros this long is shorter as a directive of its own. */
    private static final int LONG_ZERO_RUN = 8;

    private DataEmitter() {}

    static void global(Assembly out, Global global, CodegenOptions options, Syntax syntax) {
        // An empty object still needs an address of its own.
        long size = Math.max(global.size(), 1);
        if (global.linkage() == Symbol.Linkage.COMMON) {
            Symbols.describe(out, global);
            out.directive("comm")
                    .symbol(global)
                    .text(',')
                    .number(size)
                    .text(',')
                    .number(global.alignment())
                    .end();
            return;
        }
        Sections.enter(out, global, options, syntax);
        Symbols.define(out, global);
        long position = 0;
        for (Datum datum : global.contents()) {
            zeros(out, datum.offset() - position);
            switch (datum) {
                case Datum.Bytes data -> bytes(out, data.bytes());
                case Datum.Address address -> address(out, address);
            }
            position = datum.offset() + datum.size();
        }
        zeros(out, (global.section() == null ? size : global.size()) - position);
        if (global.linkage() != Symbol.Linkage.PRIVATE) {
            out.directive("size")
                    .symbol(global)
                    .text(", ")
                    .number(global.size())
                    .end();
        }
    }

    static void literal(Assembly out, Symbol symbol, Constant constant) {
        int size = constant.type().size();
        Sections.enterLiterals(out, size);
        out.directive("balign").number(size).end().label(symbol);
        integer(out, Math.min(size, Long.BYTES)).number(constant.low()).end();
        if (size > Long.BYTES) {
            integer(out, Long.BYTES).number(constant.high()).end();
        }
    }

    /** Starts the directive for an integer or address of that size. */
    static Assembly integer(Assembly out, int size) {
        return size == 1 ? out.directive("byte") : out.text("\t.").number(size).text("byte ");
    }

    private static void address(Assembly out, Datum.Address address) {
        integer(out, address.size()).symbol(address.target(), address.addend());
        if (address.base() != null) {
            out.text('-').symbol(address.base());
        }
        out.end();
    }

    private static void bytes(Assembly out, byte[] bytes) {
        int from = 0;
        while (from < bytes.length) {
            int zeros = Sections.zerosAt(bytes, from);
            if (zeros >= LONG_ZERO_RUN || from + zeros == bytes.length) {
                zeros(out, zeros);
                from += zeros;
            } else {
                int to = Math.min(from + BYTES_A_LINE, bytes.length);
                out.directive("ascii").string(bytes, from, to).end();
                from = to;
            }
        }
    }

    private static void zeros(Assembly out, long count) {
        if (count > 0) {
            out.directive("zero").number(count).end();
        }
    }
}
