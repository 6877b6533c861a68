package dev.tamp.codegen.aarch64;

import dev.tamp.codegen.abi.Assignment;
import dev.tamp.codegen.abi.CallingConvention;
import dev.tamp.codegen.abi.Homogeneous;
import dev.tamp.codegen.abi.Location;
import dev.tamp.codegen.abi.Piece;
import dev.tamp.codegen.abi.Placement;
import dev.tamp.codegen.abi.VariadicArguments;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** The procedure call standard for AArch64, as Linux has it: variadic arguments travel like named ones. */
public final class Aapcs64Convention implements CallingConvention {
    static final int WORD_SIZE = 8;
    static final int PAIR_SIZE = 2 * WORD_SIZE;
    static final int X0 = 0;
    static final int V0 = 32;

    /** How many of each kind of register carry arguments. */
    static final int REGISTER_COUNT = 8;

    private static final int X8 = 8;

    @Override
    public Placement place(Signature signature) {
        Location result = Location.NOWHERE;
        for (AbiType type : signature.results()) {
            result = isByReference(type)
                    ? Location.inRegister(Piece.of(0, Type.I64, X8)).asReference()
                    : placeArgument(type, new Assignment(WORD_SIZE));
        }
        Assignment assignment = new Assignment(WORD_SIZE);
        List<Location> parameters = new ArrayList<>();
        for (AbiType type : signature.parameters()) {
            parameters.add(placeArgument(type, assignment));
        }
        return new Placement(parameters, result, assignment.usage());
    }

    static boolean isByReference(AbiType type) {
        return Assignment.sizeOf(type) > PAIR_SIZE && Homogeneous.of(type) == null;
    }

    static int alignmentOf(AbiType type) {
        return Math.clamp(Assignment.memberAlignmentOf(type), WORD_SIZE, PAIR_SIZE);
    }

    private static Location placeArgument(AbiType type, Assignment assignment) {
        if (isByReference(type)) {
            return placeArgument(AbiType.of(Type.I64), assignment).asReference();
        }
        long size = Assignment.sizeOf(type);
        int alignment = alignmentOf(type);
        Homogeneous floats = Homogeneous.of(type);
        if (floats != null) {
            int first = assignment.floatRegisters();
            assignment.skipFloatsTo(Math.min(first + floats.count(), REGISTER_COUNT));
            return first + floats.count() <= REGISTER_COUNT
                    ? Location.inRegisters(floats.piecesFrom(V0 + first))
                    : assignment.onStack(size, alignment);
        }
        if (alignment == PAIR_SIZE && size > WORD_SIZE) {
            assignment.alignToPair();
        }
        if (assignment.integerRegisters() + Math.ceilDiv(size, WORD_SIZE) > REGISTER_COUNT) {
            assignment.skipIntegersTo(REGISTER_COUNT);
        }
        return assignment.inWords(size, alignment, X0, REGISTER_COUNT, Type.I32);
    }

    @Override
    public VariadicArguments variadicArguments() {
        return new Aapcs64VariadicArguments();
    }
}
