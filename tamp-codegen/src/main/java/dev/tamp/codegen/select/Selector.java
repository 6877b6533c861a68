package dev.tamp.codegen.select;

import dev.tamp.codegen.emit.Syntax;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Trait;
import dev.tamp.ir.AbiType;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * A target's selection rules, for one function. They write instructions through the {@link Selection}, which deals
 * with blocks, parameters and the registers of calls.
 */
public interface Selector {
    /** Emits an instruction that is neither a terminator, a call nor inline assembly. */
    void select(Value instruction);

    /** The operand whose register already holds this value, as it does for a truncation; null if there is none. */
    @Nullable
    Value aliasOf(Value instruction);

    /**
     * The one {@linkplain MachineInstruction#isRematerializable rematerializable} instruction that gives a floating
     * value, with {@link Register#NONE} as its operand 0; null if it takes more, which {@link #compute} then emits.
     */
    @Nullable
    MachineInstruction materialize(Value floating);

    /** Emits code for a floating value that cannot be {@linkplain #materialize materialized}, and gives its register. */
    int compute(Value floating);

    /** Whether a loop gains from having this {@linkplain Selection#invariant invariant} computed before it. */
    boolean isWorthHoisting(MachineInstruction invariant);

    /** Emits a {@link Trait#BRANCH} that is taken if the truth value holds, and what it needs. */
    void branch(Value condition);

    /** Emits a jump through a table with {@code count} entries, as the target's {@link Syntax} writes them. */
    void jumpThroughTable(int index, Symbol table, int count);

    void jumpTo(int address);

    void trap();

    /**
     * Emits what a call needs before its arguments are put in place, and returns the instruction without emitting it.
     * A tail call is an {@link Trait#EXIT}, so it must not take its target from a register that an epilogue restores.
     */
    MachineInstruction call(Value callee, boolean isTail);

    /** The instruction that returns. */
    MachineInstruction returnInstruction();

    /** Whether a number that the calling convention gave is that of an ordinary register, which a copy can reach. */
    default boolean isOrdinary(AbiType.InRegister place) {
        return true;
    }

    /** Emits the move to a place that is not {@linkplain #isOrdinary ordinary}, and returns the registers that it fills. */
    default long send(AbiType.InRegister place, int source) {
        throw new IllegalArgumentException("cannot write " + place);
    }

    /** Emits the move from a place that is not {@linkplain #isOrdinary ordinary}. */
    default void receive(int destination, AbiType.InRegister place) {
        throw new IllegalArgumentException("cannot read " + place);
    }

    /** Emits what brings a result of inline assembly into the form that the target keeps its type in. */
    default void adoptAsmResult(int register, Type type) {}

    AsmDialect asmDialect();
}
