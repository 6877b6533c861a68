package dev.tamp.c.sema;

import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.FunctionSymbol;
import dev.tamp.c.ast.JumpTarget;
import dev.tamp.c.ast.ScopeExit;
import dev.tamp.c.ast.Stmt;
import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.Token;
import dev.tamp.c.source.Warning;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The labels of one function, where {@code break} and {@code continue} go, and what leaving a scope must do. */
public final class Jumps {

    /** A label with a name. */
    private static final class Named {
        final Token firstMention;
        final JumpTarget target;
        final int scopeDepth;
        final @Nullable Named hidden;
        boolean used;
        boolean addressTaken;

        Named(Token firstMention, JumpTarget target, int scopeDepth, @Nullable Named hidden) {
            this.firstMention = firstMention;
            this.target = target;
            this.scopeDepth = scopeDepth;
            this.hidden = hidden;
        }
    }

    private final Sema sema;
    private final FunctionSymbol function;
    private final Map<Identifier, Named> visible = new HashMap<>();
    private final List<Named> labels = new ArrayList<>();
    private final Deque<Named> localLabels = new ArrayDeque<>();
    private final List<Stmt.Goto> gotos = new ArrayList<>();
    private @Nullable ScopeExit scopeExit;
    private @Nullable JumpTarget breakTarget;
    private @Nullable JumpTarget continueTarget;
    private @Nullable SwitchBuilder enclosingSwitch;
    private int targetCount;
    private int openStatementExpressions;

    Jumps(Sema sema, FunctionSymbol function) {
        this.sema = sema;
        this.function = function;
    }

    public @Nullable ScopeExit scopeExit() {
        return scopeExit;
    }

    /** See {@link ScopeExit#ScopeExit}. It holds until the enclosing block ends. */
    void push(@Nullable Expr action, @Nullable String barrier) {
        scopeExit = new ScopeExit(scopeExit, action, barrier);
    }

    /** Reads the block of a statement expression, which must {@link #restore} the scope exits. */
    public Stmt.Block inStatementExpression(Supplier<Stmt.Block> block) {
        push(null, "a statement expression");
        openStatementExpressions++;
        try {
            return block.get();
        } finally {
            openStatementExpressions--;
        }
    }

    public boolean isInStatementExpression() {
        return openStatementExpressions > 0;
    }

    public Stmt.Block closeBlock(List<Stmt> items, @Nullable ScopeExit outside, int end) {
        return new Stmt.Block(items, scopeExit, outside, end);
    }

    /** Forgets the scope exits and local labels of the innermost block, which is about to be left. */
    public void restore(@Nullable ScopeExit outside) {
        scopeExit = outside;
        while (!localLabels.isEmpty() && localLabels.getFirst().scopeDepth >= sema.scopes.depth()) {
            Named label = localLabels.pop();
            visible.compute(label.firstMention.identifier(), (_, _) -> label.hidden);
        }
    }

    /** A new target inside the scopes that are open now. */
    JumpTarget targetHere() {
        JumpTarget target = new JumpTarget(targetCount++, function);
        target.place(scopeExit);
        return target;
    }

    public void declareLocal(Token name) {
        localLabels.push(newLabel(name, sema.scopes.depth()));
    }

    private Named newLabel(Token name, int scopeDepth) {
        Named label =
                new Named(name, new JumpTarget(targetCount++, function), scopeDepth, visible.get(name.identifier()));
        labels.add(label);
        visible.put(name.identifier(), label);
        return label;
    }

    private Named label(Token name) {
        Named label = visible.get(name.identifier());
        return label != null ? label : newLabel(name, 0);
    }

    public Stmt define(Token name, Attributes attributes) {
        Named label = label(name);
        if (label.target.isPlaced()) {
            sema.error(name.location(), "duplicate label '" + name + "'");
        }
        label.target.place(scopeExit);
        label.used |= attributes.has(AttributeKind.UNUSED);
        return new Stmt.Labeled(label.target);
    }

    public Stmt gotoLabel(Token name) {
        Named label = label(name);
        label.used = true;
        gotos.add(new Stmt.Goto(label.target, scopeExit, name.location()));
        return gotos.getLast();
    }

    public Expr addressOf(Token name) {
        Named label = label(name);
        label.used = true;
        label.addressTaken = true;
        return new Expr.LabelAddress(label.target, sema.types.voidPointer(), name.location());
    }

    public Stmt breakOut(int location) {
        return jump(breakTarget, location, "'break' is not within a loop or switch");
    }

    public Stmt continueLoop(int location) {
        return jump(continueTarget, location, "'continue' is not within a loop");
    }

    private Stmt jump(@Nullable JumpTarget target, int location, String complaint) {
        if (target == null) {
            throw sema.reject(location, complaint);
        }
        return new Stmt.Goto(target, scopeExit, location);
    }

    public Stmt.LoopBody inLoop(Supplier<Stmt> body) {
        JumpTarget next = targetHere();
        JumpTarget exit = targetHere();
        return new Stmt.LoopBody(within(exit, next, enclosingSwitch, body), next, exit);
    }

    public Stmt inSwitch(SwitchBuilder builder, Supplier<Stmt> body) {
        return within(builder.exit(), continueTarget, builder, body);
    }

    private Stmt within(
            JumpTarget exit, @Nullable JumpTarget next, @Nullable SwitchBuilder cases, Supplier<Stmt> body) {
        JumpTarget outerBreak = breakTarget;
        JumpTarget outerContinue = continueTarget;
        SwitchBuilder outerSwitch = enclosingSwitch;
        breakTarget = exit;
        continueTarget = next;
        enclosingSwitch = cases;
        try {
            return body.get();
        } finally {
            breakTarget = outerBreak;
            continueTarget = outerContinue;
            enclosingSwitch = outerSwitch;
        }
    }

    public SwitchBuilder enclosingSwitch(int location) {
        if (enclosingSwitch == null) {
            throw sema.reject(location, "this label is not within a switch");
        }
        return enclosingSwitch;
    }

    /** Reports a jump from inside the scopes of {@code from} that enters one which must be entered at its start. */
    void checkEntry(@Nullable ScopeExit from, JumpTarget target, int location) {
        for (ScopeExit entered : ScopeExit.between(target.scope(), from)) {
            if (entered.barrier() != null) {
                sema.error(location, "jump into " + entered.barrier());
                return;
            }
        }
    }

    void finish() {
        for (Named label : labels) {
            Token name = label.firstMention;
            if (label.used && !label.target.isPlaced()) {
                sema.error(name.location(), "label '" + name + "' is used but not defined");
            } else if (!label.used) {
                sema.warn(Warning.UNUSED_LABEL, name.location(), "unused label '" + name + "'");
            }
        }
        gotos.forEach(jump -> checkEntry(jump.from(), jump.target(), jump.location()));
    }

    int targetCount() {
        return targetCount;
    }

    List<JumpTarget> addressTaken() {
        return labels.stream()
                .filter(label -> label.addressTaken)
                .map(label -> label.target)
                .toList();
    }
}
