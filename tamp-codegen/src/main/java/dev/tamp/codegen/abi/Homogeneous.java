package dev.tamp.codegen.abi;

import dev.tamp.ir.AbiType;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value made of one to four floats or short vectors of one type, which ARM's conventions put in float registers. */
public record Homogeneous(Type element, int count) {
    private static final int MOST_ELEMENTS = 4;

    /** The elements of {@code type}, or null if it is not homogeneous. */
    public static @Nullable Homogeneous of(AbiType type) {
        long size = Assignment.sizeOf(type);
        if (Assignment.hasShape(type, AbiType.Shape.VECTOR)) {
            Type vector = size == Type.V128.size() ? Type.V128 : Type.F64;
            return size == vector.size() ? new Homogeneous(vector, 1) : null;
        }
        List<AbiType.Field> fields = Assignment.fieldsOf(type);
        if (fields.isEmpty()) {
            return null;
        }
        AbiType.Field first = fields.getFirst();
        int elementSize = first.type().size();
        if (first.type().isInteger()
                || first.role() == AbiType.Field.Role.OPAQUE
                || size > (long) MOST_ELEMENTS * elementSize) {
            return null;
        }
        // The members of a union overlap, so it is the filled places that count.
        int filled = 0;
        for (AbiType.Field field : fields) {
            if (field.type() != first.type() || field.role() != first.role() || field.offset() % elementSize != 0) {
                return null;
            }
            filled |= 1 << (field.offset() / elementSize);
        }
        int count = Integer.bitCount(filled);
        return (long) count * elementSize == size ? new Homogeneous(first.type(), count) : null;
    }

    /** The elements in consecutive registers. */
    public List<Piece> piecesFrom(int firstRegister) {
        List<Piece> pieces = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            pieces.add(Piece.of(i * element.size(), element, firstRegister + i));
        }
        return pieces;
    }
}
