package dev.tamp.c.ast;

import dev.tamp.c.type.CType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.LaneType;
import dev.tamp.c.type.PointerType;
import dev.tamp.ir.Access;
import dev.tamp.ir.Constant;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that has been checked. Operands are evaluated in the order of their components. */
public sealed interface Expr
        permits Place,
                Expr.Literal,
                Expr.Load,
                Expr.AddressOf,
                Expr.Convert,
                Expr.Reinterpret,
                Expr.Unary,
                Expr.Binary,
                Expr.Compare,
                Expr.Logical,
                Expr.Conditional,
                Expr.Expect,
                Expr.Sequence,
                Expr.Assign,
                Expr.Update,
                Expr.Let,
                Expr.Temporary,
                Expr.Compose,
                Expr.Call,
                Expr.Intrinsic,
                Expr.VaArg,
                Expr.ArgumentPack,
                Expr.Statements,
                Expr.LabelAddress {
    CType type();

    int location();

    /** A constant number, or a pointer with a constant numeric value. */
    record Literal(Constant value, CType type, int location) implements Expr {
        /** An integer or pointer with this value, or a float with this encoding. */
        public static Literal of(long value, CType type, int location) {
            return new Literal(Constant.of(type.valueType(), value), type, location);
        }

        public BigInteger toBigInteger() {
            return value.toBigInteger(type.isSigned());
        }
    }

    /** The value that a place holds. */
    record Load(Place place, CType type, int location) implements Expr {}

    record AddressOf(Place place, PointerType type, int location) implements Expr {}

    /** From one integer, floating or pointer type to another, or from anything to {@code void}. */
    record Convert(Expr operand, CType type, int location) implements Expr {
        /** The operation that converts between two such types; null if they are represented alike. */
        public static @Nullable Opcode opcode(CType from, CType to) {
            Type source = from.valueType();
            Type result = to.valueType();
            if (source == result) {
                return null;
            }
            if (source.isFloat()) {
                return result.isFloat() ? Opcode.FCONVERT : to.isSigned() ? Opcode.FTOS : Opcode.FTOU;
            }
            if (result.isFloat()) {
                return from.isSigned() ? Opcode.STOF : Opcode.UTOF;
            }
            if (result.bits() < source.bits()) {
                return Opcode.TRUNC;
            }
            return from.isSigned() || from instanceof PointerType ? Opcode.SEXT : Opcode.ZEXT;
        }
    }

    /** The same bytes as another type of the same size. */
    record Reinterpret(Expr operand, CType type, int location) implements Expr {}

    record Unary(Opcode opcode, Expr operand, CType type, int location) implements Expr {}

    /** Arithmetic on two operands of one width, with what the language promises about it. */
    record Binary(
            Opcode opcode, Expr left, Expr right, @Nullable Flag promise, CType type, int location) implements Expr {}

    /** A comparison or an overflow check, as 0 or 1. */
    record Compare(Opcode opcode, Expr left, Expr right, CType type, int location) implements Expr {}

    /** {@code &&} or {@code ||}. Here and in every other condition, an operand is an integer that is true unless 0. */
    record Logical(boolean isAnd, Expr left, Expr right, CType type, int location) implements Expr {}

    record Conditional(Expr condition, Expr whenTrue, Expr whenFalse, CType type, int location) implements Expr {}

    /** A value, and how likely it is not to be zero. */
    record Expect(Expr operand, float probability, CType type, int location) implements Expr {}

    /** The comma operator. */
    record Sequence(Expr first, Expr second, CType type, int location) implements Expr {}

    record Assign(Place target, Expr value, CType type, int location) implements Expr {}

    /** Reads {@code target} into {@code old} and stores {@code replacement}, which has no side effects. */
    record Update(Place target, Temporary old, Expr replacement, boolean yieldsOld, CType type, int location)
            implements Expr {}

    /** Evaluates {@code value} once, for {@code body} to use as often as it likes. */
    record Let(Temporary name, Expr value, Expr body, CType type, int location) implements Expr {}

    /** A value bound by a {@link Let} or an {@link Update}. Ids are dense within a translation unit. */
    record Temporary(int id, CType type, int location) implements Expr {}

    /** A complex number or a vector, from its lanes. */
    record Compose(List<Expr> lanes, LaneType type, int location) implements Expr {}

    /** A call through a pointer; the arguments have the types that they are passed as. */
    record Call(Expr callee, FunctionType signature, List<Expr> arguments, int location) implements Expr {
        @Override
        public CType type() {
            return signature.result();
        }

        /** The function called, if it is called by name. */
        public @Nullable FunctionSymbol function() {
            return FunctionSymbol.designatedBy(callee);
        }
    }

    /** One IR instruction with side effects. For a stack allocation, {@code access} only gives the alignment. */
    record Intrinsic(Opcode opcode, @Nullable Access access, List<Expr> operands, CType type, int location)
            implements Expr {}

    /** The next variadic argument; {@code list} is the address of the {@code va_list}. */
    record VaArg(Expr list, CType type, int location) implements Expr {}

    /** The variadic arguments of the call being inlined, as the last argument of another call; or their number. */
    record ArgumentPack(boolean isCount, CType type, int location) implements Expr {}

    /** A statement expression. The result is computed after the block's items, before its scope is left. */
    record Statements(Stmt.Block block, @Nullable Expr result, CType type, int location) implements Expr {}

    record LabelAddress(JumpTarget target, CType type, int location) implements Expr {}
}
