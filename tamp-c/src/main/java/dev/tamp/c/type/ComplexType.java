package dev.tamp.c.type;

/** A complex number: the real part, then the imaginary part. As in GNU C, the parts may be integers. */
public record ComplexType(CType element) implements LaneType {
    @Override
    public int lanes() {
        return 2;
    }

    @Override
    public int alignment() {
        return element.alignment();
    }
}
