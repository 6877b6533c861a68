package dev.tamp.c.lower;

import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.Field;
import dev.tamp.c.type.LaneType;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.VectorType;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** Describes C types to the calling convention. */
final class AbiTypes {
    private AbiTypes() {}

    static Signature signature(CType result, List<CType> parameters, int fixedCount) {
        List<AbiType> described = new ArrayList<>(parameters.size());
        for (CType parameter : parameters) {
            described.add(of(parameter));
        }
        return new Signature(
                described, result.isVoid() || !result.isComplete() ? List.of() : List.of(of(result)), fixedCount);
    }

    static AbiType of(CType type) {
        if (type instanceof RecordType record && record.isTransparent()) {
            return aggregate(
                    record,
                    AbiType.Shape.STRUCT,
                    record.fields().getFirst().type().type());
        }
        if (type.isAggregate()) {
            return aggregate(type, shapeOf(type), type);
        }
        AbiType.Extension extension = !type.isInteger()
                ? AbiType.Extension.NONE
                : type.isSigned() ? AbiType.Extension.SIGN : AbiType.Extension.ZERO;
        return new AbiType.Scalar(type.valueType(), extension);
    }

    private static AbiType aggregate(CType type, AbiType.Shape shape, CType contents) {
        List<AbiType.Field> fields = new ArrayList<>();
        if (type.size() <= AbiType.Aggregate.LARGEST_IN_REGISTERS) {
            if (contents instanceof LaneType lanes) {
                flattenRun(lanes.element(), lanes.lanes(), 0, fields);
            } else {
                flatten(contents, 0, fields);
            }
        }
        return new AbiType.Aggregate(type.size(), type.alignment(), shape, fields, memberAlignment(type));
    }

    private static int memberAlignment(CType type) {
        return type instanceof RecordType record
                ? record.fields().stream().mapToInt(Field::alignment).max().orElse(1)
                : type.alignment();
    }

    private static AbiType.Shape shapeOf(CType type) {
        return switch (type) {
            case ComplexType _ -> AbiType.Shape.COMPLEX;
            case VectorType _ -> AbiType.Shape.VECTOR;
            default -> holdsUnion(type) ? AbiType.Shape.UNION : AbiType.Shape.STRUCT;
        };
    }

    private static boolean holdsUnion(CType type) {
        return switch (type) {
            case RecordType record ->
                record.isUnion()
                        || (record.size() <= AbiType.Aggregate.LARGEST_IN_REGISTERS
                                && record.fields().stream()
                                        .anyMatch(
                                                field -> holdsUnion(field.type().type())));
            case ArrayType array -> holdsUnion(array.element().type());
            default -> false;
        };
    }

    private static void flatten(CType type, int offset, List<AbiType.Field> fields) {
        switch (type) {
            case RecordType record -> record.fields().forEach(field -> flatten(field, offset, fields));
            case ArrayType array ->
                flattenRun(array.element().type(), array.size() == 0 ? 0 : array.count(), offset, fields);
            case VectorType vector
            when vector.size() == Type.V128.size() ->
                fields.add(new AbiType.Field(offset, Type.V128, 0, AbiType.Field.Role.VECTOR));
            case VectorType vector
            when vector.size() == Type.F64.size() ->
                fields.add(new AbiType.Field(offset, Type.F64, 0, AbiType.Field.Role.VECTOR));
            case VectorType vector -> {
                for (int at = 0;
                        at < vector.size();
                        at += (int) vector.element().size()) {
                    fields.add(
                            new AbiType.Field(offset + at, vector.element().valueType(), 0, AbiType.Field.Role.OPAQUE));
                }
            }
            case PointerType _ -> fields.add(new AbiType.Field(offset, type.valueType(), 0, AbiType.Field.Role.OPAQUE));
            case LaneType lanes -> flattenRun(lanes.element(), lanes.lanes(), offset, fields);
            default -> fields.add(new AbiType.Field(offset, type.valueType()));
        }
    }

    private static void flatten(Field field, int offset, List<AbiType.Field> fields) {
        Field.Bits bits = field.bits();
        int start = offset + (int) field.offset();
        if (bits == null) {
            flatten(field.type().type(), start, fields);
        } else if (bits.width() > 0) {
            fields.add(new AbiType.Field(
                    start + bits.first() / Byte.SIZE,
                    field.type().type().valueType(),
                    bits.first() % Byte.SIZE + bits.width()));
        }
    }

    private static void flattenRun(CType element, long count, int offset, List<AbiType.Field> fields) {
        for (int i = 0; i < count; i++) {
            flatten(element, offset + i * (int) element.size(), fields);
        }
    }
}
