package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.ASHR;
import static dev.tamp.ir.Opcode.SEXT;
import static dev.tamp.ir.Opcode.SUB;
import static dev.tamp.ir.Opcode.ZEXT;

import dev.tamp.codegen.UnsupportedCodeException;
import dev.tamp.codegen.abi.CallLowering;
import dev.tamp.codegen.abi.CallingConvention;
import dev.tamp.codegen.rewrite.Bits;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the legalizer's expansions into one function. It folds what constant operands decide, so that one formula
 * gives tight code for its special cases too.
 */
final class Code {
    private final Builder builder;
    private final Abilities abilities;
    private final CallLowering calls;
    private final Map<String, Function> routines = new HashMap<>();

    Code(Function function, CallingConvention convention, Abilities abilities) {
        this.builder = new Builder(function);
        this.abilities = abilities;
        this.calls = new CallLowering(builder, convention);
    }

    Builder builder() {
        return builder;
    }

    Function function() {
        return builder.function();
    }

    Abilities abilities() {
        return abilities;
    }

    Type word() {
        return builder.pointerType();
    }

    /** Whether a register holds the type and an instruction does the operation. */
    boolean can(Opcode opcode, Type type) {
        return abilities.holds(type) && abilities.has(opcode, type);
    }

    Value constant(Type type, long value) {
        return builder.constant(type, value);
    }

    /** The integer whose lowest {@code count} bits are set. */
    Value lowBits(Type type, int count) {
        return builder.constant(
                Constant.of(type, BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE)));
    }

    /** The integer that has {@code pattern} in each of its bytes. */
    Value repeatedByte(Type type, long pattern) {
        long bits = (pattern & 0xff) * 0x0101010101010101L;
        return builder.constant(new Constant(type, bits, bits));
    }

    Value binary(Opcode opcode, Value left, long right) {
        return binary(opcode, left, constant(left.type(), right));
    }

    Value binary(Opcode opcode, Value left, Value right) {
        if (left.isConstant() && right.isConstant() && !opcode.mayTrap()) {
            return builder.constant(
                    Evaluator.binary(opcode, left.constant(), right.constant()).value());
        }
        if (left.isConstant() && opcode.isCommutative()) {
            return binary(opcode, right, left);
        }
        Value decided = decide(opcode, left, right);
        return decided != null ? decided : builder.binary(opcode, left, right);
    }

    private @Nullable Value decide(Opcode opcode, Value left, Value right) {
        boolean byZero = isZero(right);
        return switch (opcode) {
            case ADD, SUB, OR, XOR -> byZero ? left : null;
            case SHL, LSHR, ASHR -> byZero || isZero(left) ? left : null;
            case AND -> byZero ? right : right.isConstant(-1) ? left : null;
            case MUL -> byZero ? right : right.isConstant(1) ? left : null;
            case UMULH -> byZero || right.isConstant(1) ? constant(left.type(), 0) : null;
            case ULT -> byZero || left == right ? constant(Type.BOOL, 0) : null;
            default -> null;
        };
    }

    static boolean isZero(Value value) {
        return value.isConstant() && value.constant().isZero();
    }

    Value negate(Value integer) {
        return binary(SUB, constant(integer.type(), 0), integer);
    }

    /** All ones if the integer is negative, and otherwise zero. */
    Value signMask(Value integer) {
        return binary(ASHR, integer, integer.type().bits() - 1);
    }

    Value resize(Value integer, Type type, boolean signed) {
        if (integer.isConstant() && integer.type() != type) {
            return builder.constant(Evaluator.convert(signed ? SEXT : ZEXT, type, integer.constant())
                    .value());
        }
        return builder.resize(integer, type, signed);
    }

    Value select(Value condition, Value ifTrue, Value ifFalse) {
        if (condition.isConstant() || ifTrue == ifFalse) {
            return isZero(condition) ? ifFalse : ifTrue;
        }
        return builder.select(condition, ifTrue, ifFalse);
    }

    /** Calls the run-time routine that libgcc or libc knows as {@code name}. The call is already lowered. */
    Value call(String name, Type result, Value... arguments) {
        Routine routine = abilities.routine(name);
        Type returned = routine.givesPair() ? Type.integerOfSize(2 * result.size()) : result;
        Type[] parameters = new Type[arguments.length];
        Value[] operands = new Value[arguments.length + 1];
        for (int i = 0; i < arguments.length; i++) {
            parameters[i] = passedAs(arguments[i].type(), routine);
            operands[i + 1] = Bits.reinterpret(builder, arguments[i], parameters[i]);
        }
        Signature signature = Signature.of(passedAs(returned, routine), parameters);
        // The declaration stays out of the module, which other threads are reading.
        operands[0] = builder.addressOf(routines.computeIfAbsent(
                name,
                _ -> new Function(
                        routine.name(),
                        Symbol.Linkage.EXTERNAL,
                        signature,
                        function().target())));
        Value value = calls.write(signature, operands, false);
        return Bits.extract(builder, value, routine.givesPair() ? result.size() : 0, result);
    }

    private static Type passedAs(Type type, Routine routine) {
        return routine.usesIntegerRegisters() && type.isFloat() ? Bits.integerLike(type) : type;
    }

    /** What libgcc's names call the type. */
    static String mode(Type type) {
        return switch (type) {
            case I32 -> "si";
            case I64 -> "di";
            case I128 -> "ti";
            case F32 -> "sf";
            case F64 -> "df";
            case F80 -> "xf";
            case F128 -> "tf";
            default -> throw new IllegalArgumentException("libgcc has no routines for " + type);
        };
    }

    /** Refuses an instruction on a type that libgcc lacks on this target. */
    void requireRoutines(Value instruction, Type type) {
        Type longDouble = function().target().triple().longDoubleType();
        boolean exists = switch (type) {
            case I128 -> word() == Type.I64;
            case F80 -> longDouble == Type.F80;
            case F128 -> longDouble != Type.F64;
            default -> true;
        };
        if (!exists) {
            throw new UnsupportedCodeException(instruction, instruction.opcode() + " of " + type);
        }
    }

    /** Puts {@code result} in the place of an instruction, which may have no result. */
    static void replace(Value instruction, Value result) {
        if (instruction.type() == Type.VOID) {
            instruction.remove();
        } else {
            instruction.replaceWith(result);
        }
    }
}
