package dev.tamp.ir.interpret;

import dev.tamp.ir.Alias;
import dev.tamp.ir.Datum;
import dev.tamp.ir.Function;
import dev.tamp.ir.Global;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Label;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A module loaded into memory: the addresses of its symbols. */
final class Image {
    private final Memory memory;
    private final Map<Symbol, Long> addresses = new HashMap<>();
    private final Map<Long, Symbol> symbols = new HashMap<>();

    Image(Memory memory) {
        this.memory = memory;
    }

    void load(IrModule module) {
        for (Symbol symbol : module.symbols()) {
            if (symbol instanceof Global global && global.isDefined()) {
                initialize(global);
            }
        }
    }

    private void initialize(Global global) {
        long start = addressOf(global);
        for (Datum datum : global.contents()) {
            switch (datum) {
                case Datum.Bytes bytes -> memory.store(start + datum.offset(), bytes.bytes());
                case Datum.Address address -> {
                    long base = address.base() == null ? 0 : addressOf(address.base());
                    long value = addressOf(address.target()) + address.addend() - base;
                    memory.store(start + datum.offset(), Bits.of(Type.integerOfSize(address.size()), value));
                }
            }
        }
        if (global.isReadOnly()) {
            memory.makeReadOnly(start);
        }
    }

    long addressOf(Symbol name) {
        Symbol symbol = name;
        while (symbol instanceof Alias alias) {
            symbol = alias.target();
        }
        if (!symbol.isDefined() && symbol.linkage() == Symbol.Linkage.WEAK) {
            return 0;
        }
        return addresses.computeIfAbsent(symbol, this::place);
    }

    private long place(Symbol symbol) {
        long address = switch (symbol) {
            case Global global ->
                memory.allocate(
                        global.size(),
                        global.alignment(),
                        global.isDefined() ? Memory.Area.STATIC : Memory.Area.MISSING);
            case Function _, Label _, Alias _ -> memory.allocate(0, symbol.alignment(), Memory.Area.READ_ONLY);
        };
        symbols.put(address, symbol);
        return address;
    }

    @Nullable
    Symbol symbolAt(long address) {
        return symbols.get(address);
    }
}
