package dev.tamp.c.type;

/** An array. Qualifiers on an array type are kept on its element type. */
public record ArrayType(QualifiedType element, Length length) implements CType {
    /** How many elements an array has. */
    public sealed interface Length {}

    /** A length known when compiling. */
    public record Fixed(long count) implements Length {}

    /** The length of an incomplete array type. */
    public record Unknown() implements Length {}

    /** A length computed when its declarator is reached; {@code id} names it within the translation unit. */
    public record Computed(int id) implements Length {}

    public static ArrayType of(QualifiedType element, long count) {
        return new ArrayType(element, new Fixed(count));
    }

    /** The number of elements; zero unless it is fixed. */
    public long count() {
        return length instanceof Fixed fixed ? fixed.count() : 0;
    }

    @Override
    public long size() {
        return count() * element.type().size();
    }

    @Override
    public int alignment() {
        return element.alignment();
    }

    @Override
    public boolean isComplete() {
        return !(length instanceof Unknown);
    }

    @Override
    public boolean hasVariableSize() {
        return length instanceof Computed || element.type().hasVariableSize();
    }
}
