package dev.tamp.codegen.abi;

import dev.tamp.ir.Signature;
import dev.tamp.ir.Type;

/** Where a target's C ABI puts arguments and results. Implementations hold no state that changes. */
public interface CallingConvention {
    Placement place(Signature signature);

    /** The type that a scalar integer is extended to, in a register or on the stack. */
    default Type promoted(Type integer) {
        return integer.size() < Type.I32.size() ? Type.I32 : integer;
    }

    /** Whether the receiver of a narrow argument or result may rely on its having been {@linkplain #promoted extended}. */
    default boolean promisesExtension() {
        return false;
    }

    VariadicArguments variadicArguments();
}
