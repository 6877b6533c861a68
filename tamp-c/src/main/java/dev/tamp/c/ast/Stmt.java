package dev.tamp.c.ast;

import dev.tamp.c.source.SourceMap;
import dev.tamp.ir.InlineAsm;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that has been checked. */
public sealed interface Stmt {
    /** Falling off the end runs the scope exits from {@code inside} out to {@code outside}. */
    record Block(
            List<Stmt> items,
            @Nullable ScopeExit inside,
            @Nullable ScopeExit outside,
            int end) implements Stmt {
        /** A sequence that has no scope of its own. */
        public static Block of(List<Stmt> items) {
            return new Block(items, null, null, SourceMap.NONE);
        }
    }

    record Evaluate(Expr expression) implements Stmt {}

    /** Where a variable without linkage is declared. It does nothing, but a debugger wants to know. */
    record Declare(Variable variable) implements Stmt {}

    record Initialize(Variable variable, Initializer initializer) implements Stmt {}

    /** An {@code if} with all the {@code else if}s that follow it. */
    record If(List<Arm> arms, @Nullable Stmt otherwise) implements Stmt {}

    record Arm(Expr condition, Stmt body) {}

    record Loop(
            Expr condition,
            boolean testsFirst,
            LoopBody body,
            @Nullable Stmt step) implements Stmt {}

    /** A loop's body, with where {@code continue} and {@code break} go. */
    record LoopBody(Stmt statement, JumpTarget next, JumpTarget exit) {}

    /** Without a {@code default} label, {@code fallback} is {@code exit}. */
    record Switch(Expr selector, List<Case> cases, JumpTarget fallback, Stmt body, JumpTarget exit) implements Stmt {}

    /** The values from {@code low} to {@code high}, both included. */
    record Case(BigInteger low, BigInteger high, JumpTarget target) {}

    /** Where a named, {@code case} or {@code default} label stands. */
    record Labeled(JumpTarget target) implements Stmt {}

    /** A {@code goto}, {@code break} or {@code continue}, which leaves scopes starting with {@code from}. */
    record Goto(JumpTarget target, @Nullable ScopeExit from, int location) implements Stmt {}

    record ComputedGoto(Expr address) implements Stmt {}

    record Return(@Nullable Expr value, @Nullable ScopeExit from, int location) implements Stmt {}

    /** Inline assembly, with an expression for each operand: a place for an output, an address for memory. */
    record Asm(InlineAsm code, List<Expr> operands, int location) implements Stmt {}
}
