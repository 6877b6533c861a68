package dev.tamp.c.type;

/** A value made of several real numbers of one type, which operators work on lane by lane. */
public sealed interface LaneType extends CType permits ComplexType, VectorType {
    CType element();

    int lanes();

    @Override
    default long size() {
        return element().size() * lanes();
    }
}
