package dev.tamp.ir;

/** An address inside a function, for its {@link Opcode#INDIRECT_JUMP}. See {@link Function#newLabel}. */
public final class Label extends Symbol {
    private final Function function;

    Label(String name, Function function) {
        super(name, Linkage.PRIVATE);
        this.function = function;
    }

    public Function function() {
        return function;
    }

    @Override
    public boolean isDefined() {
        return true;
    }
}
