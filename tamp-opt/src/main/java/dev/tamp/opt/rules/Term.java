package dev.tamp.opt.rules;

import dev.tamp.ir.Flag;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A node of a rule's pattern, result or condition. */
sealed interface Term {
    /** The conditions and constants that a rule may ask about its variables. */
    enum Query {
        /** The bits of its operand that are surely clear, as a constant of that type. */
        ZEROS,
        /** How many of its operand's highest bits surely equal the sign bit. */
        SIGNBITS,
        /** The width of its operand's type. */
        BITS,
        /** A constant with as many low bits set as its operand's type has. */
        MASK,
        NONNEG,
        /** Whether a constant has exactly one bit set. */
        POW2,
        /** Whether two values have one type. */
        SAME,
        BOOL,
        /** Whether its operand is an integer of 32 or 64 bits, at which targets compute. */
        WORD;

        boolean isCondition() {
            return compareTo(NONNEG) >= 0;
        }
    }

    /** Any value, or any integer constant of at most 64 bits. */
    record Variable(int index, boolean isConstant) implements Term {}

    /** A number that takes its type from its place. */
    record Literal(String text, ToLongFunction<Type> value) implements Term {}

    record Question(Query query, List<Term> operands) implements Term {}

    /**
     * An instruction.
     *
     * @param isOnlyUse whether, in a pattern, nothing else may use it
     * @param name a variable, or -1. In a pattern it stands for this value; elsewhere it gives a conversion its type
     */
    record Operation(Opcode opcode, @Nullable Flag flag, boolean isOnlyUse, int name, List<Term> operands)
            implements Term {
        Operation with(Opcode newOpcode, List<Term> newOperands) {
            return new Operation(newOpcode, flag, isOnlyUse, name, newOperands);
        }
    }

    /** Whether its value is known when the rule is applied. */
    default boolean isFixed() {
        return switch (this) {
            case Variable variable -> variable.isConstant;
            case Literal _, Question _ -> true;
            case Operation operation -> {
                for (Term operand : operation.operands) {
                    if (!operand.isFixed()) {
                        yield false;
                    }
                }
                yield true;
            }
        };
    }
}
