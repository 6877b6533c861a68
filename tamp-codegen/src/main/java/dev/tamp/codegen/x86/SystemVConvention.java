package dev.tamp.codegen.x86;

import dev.tamp.codegen.abi.Assignment;
import dev.tamp.codegen.abi.CallingConvention;
import dev.tamp.codegen.abi.Location;
import dev.tamp.codegen.abi.Piece;
import dev.tamp.codegen.abi.Placement;
import dev.tamp.codegen.abi.VariadicArguments;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** The calling convention of the System V ABI for x86-64. */
public final class SystemVConvention implements CallingConvention {
    static final int XMM0 = 16;
    static final int SSE_ARGUMENT_COUNT = 8;

    /** rdi, rsi, rdx, rcx, r8 and r9. */
    static final List<Integer> INTEGER_ARGUMENTS = List.of(7, 6, 2, 1, 8, 9);

    private static final int RAX = 0;
    private static final int RDX = 2;
    private static final int ST0 = 32;
    private static final List<Integer> INTEGER_RESULTS = List.of(RAX, RDX);

    @Override
    public Placement place(Signature signature) {
        Assignment assignment = new Assignment(Eightbytes.SIZE);
        Location result = Location.NOWHERE;
        for (AbiType type : signature.results()) {
            List<Eightbytes.Part> parts = Eightbytes.classify(type);
            result = parts == null
                    ? placeArgument(AbiType.of(Type.I64), assignment).asReference()
                    : inRegisters(parts, INTEGER_RESULTS, new Assignment(Eightbytes.SIZE));
        }
        List<Location> parameters = new ArrayList<>();
        for (AbiType type : signature.parameters()) {
            parameters.add(placeArgument(type, assignment));
        }
        Piece floatCount = signature.isVariadic() ? Piece.of(0, Type.I32, RAX) : null;
        return new Placement(parameters, result, assignment.usage(), Piece.of(0, Type.I64, RAX), floatCount);
    }

    private static Location placeArgument(AbiType type, Assignment assignment) {
        List<Eightbytes.Part> parts = Eightbytes.classifyArgument(type);
        if (parts == null
                || assignment.integerRegisters() + Eightbytes.count(parts, Eightbytes.Bank.INTEGER)
                        > INTEGER_ARGUMENTS.size()
                || assignment.floatRegisters() + Eightbytes.count(parts, Eightbytes.Bank.SSE) > SSE_ARGUMENT_COUNT) {
            return assignment.onStack(Assignment.sizeOf(type), Assignment.alignmentOf(type));
        }
        return inRegisters(parts, INTEGER_ARGUMENTS, assignment);
    }

    private static Location inRegisters(List<Eightbytes.Part> parts, List<Integer> integers, Assignment assignment) {
        List<Piece> pieces = new ArrayList<>(2);
        for (Eightbytes.Part part : parts) {
            int register = switch (part.bank()) {
                case INTEGER -> integers.get(assignment.nextInteger());
                case SSE -> XMM0 + assignment.nextFloat();
                case X87 -> ST0 + pieces.size();
            };
            pieces.add(part.in(register));
        }
        return Location.inRegisters(pieces);
    }

    @Override
    public VariadicArguments variadicArguments() {
        return new SystemVVariadicArguments();
    }
}
