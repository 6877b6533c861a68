package dev.tamp.ir;

/** Stack memory that lasts as long as one call of its function. Slots are compared by identity. */
public final class Slot implements Detail {
    private final String name;
    private final long size;
    private final int alignment;

    /** The name is only a hint for readers, and may be empty or shared. */
    public Slot(String name, long size, int alignment) {
        this.name = name;
        this.size = size;
        this.alignment = alignment;
    }

    public String name() {
        return name;
    }

    public long size() {
        return size;
    }

    public int alignment() {
        return alignment;
    }
}
