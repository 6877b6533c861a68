package dev.tamp.c.type;

/** The type {@code void}. As in GNU C, pointer arithmetic counts it as one byte. */
public enum VoidType implements CType {
    VOID;

    @Override
    public long size() {
        return 1;
    }

    @Override
    public int alignment() {
        return 1;
    }

    @Override
    public boolean isComplete() {
        return false;
    }
}
