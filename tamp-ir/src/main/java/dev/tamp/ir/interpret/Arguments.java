package dev.tamp.ir.interpret;

import dev.tamp.ir.Constant;
import java.util.Iterator;
import java.util.List;

/** The arguments of a call to the library, taken in order. */
final class Arguments {
    private final Iterator<Bits> remaining;

    Arguments(List<Bits> arguments) {
        remaining = arguments.iterator();
    }

    Bits next() {
        if (!remaining.hasNext()) {
            throw Halt.undefined("the call has too few arguments");
        }
        return remaining.next();
    }

    Constant integer() {
        return known(false);
    }

    Constant floating() {
        return known(true);
    }

    /** An address or a size. */
    long unsigned() {
        return integer().unsigned();
    }

    private Constant known(boolean isFloat) {
        Constant value = next().require("an argument of the library");
        if (value.type().isFloat() != isFloat) {
            throw Halt.undefined("the library does not expect an argument of type " + value.type());
        }
        return value;
    }
}
