package dev.tamp.codegen.riscv;

import static dev.tamp.codegen.riscv.RiscVRegisters.A0;
import static dev.tamp.codegen.riscv.RiscVRegisters.FA0;

import dev.tamp.codegen.abi.Assignment;
import dev.tamp.codegen.abi.CallingConvention;
import dev.tamp.codegen.abi.ContiguousVariadicArguments;
import dev.tamp.codegen.abi.Location;
import dev.tamp.codegen.abi.Piece;
import dev.tamp.codegen.abi.Placement;
import dev.tamp.codegen.abi.VariadicArguments;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Target;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** RISC-V's calling conventions: ilp32 and lp64, with floats in their own registers if the target has those. */
public final class RiscVConvention implements CallingConvention {
    /** How many of each kind of register carry arguments. */
    private static final int REGISTER_COUNT = 8;

    private final Type word;
    private final boolean hasFloatRegisters;
    private final int stackAlignment;

    public RiscVConvention(Target target) {
        this.word = target.pointerType();
        this.hasFloatRegisters = target.has(Target.Feature.RISCV_FLOAT);
        this.stackAlignment = target.triple().stackAlignment();
    }

    @Override
    public Type promoted(Type integer) {
        return integer.size() < word.size() ? word : integer;
    }

    @Override
    public boolean promisesExtension() {
        return true;
    }

    @Override
    public Placement place(Signature signature) {
        Assignment assignment = new Assignment(word.size());
        Location result = Location.NOWHERE;
        for (AbiType type : signature.results()) {
            result = placeNamed(type, new Assignment(word.size()));
            if (result.isByReference()) {
                assignment.nextInteger();
            }
        }
        List<Location> parameters = new ArrayList<>();
        for (AbiType type : signature.parameters()) {
            boolean isNamed = !signature.isVariadic() || parameters.size() < signature.fixedCount();
            parameters.add(isNamed ? placeNamed(type, assignment) : placeUnnamed(type, assignment));
        }
        return new Placement(parameters, result, assignment.usage());
    }

    private Location placeNamed(AbiType type, Assignment assignment) {
        Location byFields = hasFloatRegisters ? placeFields(type, assignment) : null;
        return byFields != null ? byFields : placeAsIntegers(type, assignment);
    }

    private Location placeUnnamed(AbiType type, Assignment assignment) {
        if (!isByReference(type) && alignmentOf(type) > word.size()) {
            assignment.alignToPair();
        }
        return placeAsIntegers(type, assignment);
    }

    private Location placeAsIntegers(AbiType type, Assignment assignment) {
        if (isByReference(type)) {
            return placeAsIntegers(AbiType.of(word), assignment).asReference();
        }
        // The selector passes an I32 sign-extended, and relies on that. Floats and aggregates have no such promise.
        Type narrowest = type instanceof AbiType.Scalar scalar && scalar.type().isInteger() ? Type.I32 : word;
        return assignment.inWords(Assignment.sizeOf(type), alignmentOf(type), A0, REGISTER_COUNT, narrowest);
    }

    /** Gives each field a register, if there is a float and at most one other number, and both registers are free. */
    private @Nullable Location placeFields(AbiType type, Assignment assignment) {
        List<AbiType.Field> fields = Assignment.fieldsOf(type);
        if (fields.size() > 2
                || Assignment.hasShape(type, AbiType.Shape.UNION)
                || Assignment.hasShape(type, AbiType.Shape.VECTOR)) {
            return null;
        }
        int floats = 0;
        for (AbiType.Field field : fields) {
            boolean isFloat = field.type().isFloat();
            if (field.role() != AbiType.Field.Role.NUMBER || sizeOf(field) > (isFloat ? Type.F64 : word).size()) {
                return null;
            }
            floats += isFloat ? 1 : 0;
        }
        if (floats == 0
                || assignment.floatRegisters() + floats > REGISTER_COUNT
                || assignment.integerRegisters() + fields.size() - floats > REGISTER_COUNT) {
            return null;
        }
        List<Piece> pieces = new ArrayList<>(2);
        for (AbiType.Field field : fields) {
            pieces.add(
                    field.type().isFloat()
                            ? Piece.of(field.offset(), field.type(), FA0 + assignment.nextFloat())
                            : new Piece(field.offset(), sizeOf(field), word, A0 + assignment.nextInteger()));
        }
        return Location.inRegisters(pieces);
    }

    private static int sizeOf(AbiType.Field field) {
        return field.bitWidth() == 0 ? field.type().size() : Math.ceilDiv(field.bitWidth(), Byte.SIZE);
    }

    private boolean isByReference(AbiType type) {
        return Assignment.sizeOf(type) > 2L * word.size();
    }

    private int alignmentOf(AbiType type) {
        return Math.clamp(Assignment.alignmentOf(type), word.size(), stackAlignment);
    }

    @Override
    public VariadicArguments variadicArguments() {
        return new ContiguousVariadicArguments(A0, REGISTER_COUNT, this::isByReference, this::alignmentOf);
    }
}
