package dev.tamp.c.parse;

import dev.tamp.c.Standard;
import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.ScopeExit;
import dev.tamp.c.ast.Stmt;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.sema.Jumps;
import dev.tamp.c.sema.Sema;
import dev.tamp.c.sema.SwitchBuilder;
import dev.tamp.c.source.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Parses statements. Runs of labels and {@code else if} chains are read in loops, so they may be of any length. */
final class StatementParser {
    private final Parser parser;
    private final TokenStream tokens;
    private final Sema sema;
    private boolean followsStatement;

    StatementParser(Parser parser) {
        this.parser = parser;
        this.tokens = parser.tokens;
        this.sema = parser.sema;
    }

    private Jumps jumps() {
        return sema.function(tokens.location()).jumps();
    }

    /** The outermost block of a function, which shares the scope of the parameters. */
    Stmt.Block functionBody() {
        List<Stmt> items = new ArrayList<>();
        int end = blockItems(items);
        return jumps().closeBlock(items, null, end);
    }

    Expr statementExpression() {
        int location = tokens.location();
        if (!sema.inFunction()) {
            throw sema.reject(location, "a statement expression is only allowed inside a function");
        }
        boolean outer = sema.constants().readConstObjects(false);
        ScopeExit outside = jumps().scopeExit();
        Stmt.Block block = jumps().inStatementExpression(() -> scoped(outside, this::blockItems));
        sema.constants().readConstObjects(outer);
        return sema.statements().expressionOf(block, location);
    }

    /** Reads a braced list into {@code items}, and returns the location of the closing brace. */
    private int blockItems(List<Stmt> items) {
        tokens.expect(TokenKind.LEFT_BRACE);
        followsStatement = false;
        while (!tokens.at(TokenKind.RIGHT_BRACE) && !tokens.at(TokenKind.END_OF_FILE)) {
            parser.recovering(() -> blockItem(items));
        }
        return tokens.expect(TokenKind.RIGHT_BRACE).location();
    }

    /** Reads statements in a scope of their own; {@code reader} returns where they end. */
    private Stmt.Block scoped(@Nullable ScopeExit outside, ToIntFunction<List<Stmt>> reader) {
        sema.scopes().enter();
        List<Stmt> items = new ArrayList<>();
        try {
            return jumps().closeBlock(items, outside, reader.applyAsInt(items));
        } finally {
            jumps().restore(outside);
            sema.scopes().leave();
        }
    }

    private void blockItem(List<Stmt> items) {
        if (atLabel()) {
            items.add(label());
            return;
        }
        if (tokens.accept(TokenKind.LABEL)) {
            do {
                jumps().declareLocal(tokens.expect(TokenKind.IDENTIFIER));
            } while (tokens.accept(TokenKind.COMMA));
            tokens.expectSemicolon();
            return;
        }
        if (tokens.accept(TokenKind.EXTENSION)) {
            return;
        }
        Attributes attributes = parser.attributes.parse();
        if (atDeclaration()) {
            if (followsStatement) {
                sema.warn(Warning.DECLARATION_AFTER_STATEMENT, tokens.location(), "a declaration follows a statement");
            }
            parser.declarations.declaration(attributes, items);
            followsStatement = false;
        } else {
            items.add(statement());
            followsStatement = true;
        }
    }

    private boolean atDeclaration() {
        return parser.specifiers.startsDeclaration(tokens.current()) || parser.specifiers.atUnknownTypeName();
    }

    private boolean atLabel() {
        return tokens.at(TokenKind.CASE)
                || tokens.at(TokenKind.DEFAULT)
                || (tokens.at(TokenKind.IDENTIFIER) && tokens.peek().is(TokenKind.COLON));
    }

    private Stmt label() {
        Token first = tokens.advance();
        Expr low = first.is(TokenKind.CASE) ? parser.expressions.constant() : null;
        Expr high = low != null && tokens.accept(TokenKind.ELLIPSIS) ? parser.expressions.constant() : low;
        tokens.expect(TokenKind.COLON);
        if (first.is(TokenKind.IDENTIFIER)) {
            return jumps().define(first, parser.attributes.parse());
        }
        SwitchBuilder enclosing = jumps().enclosingSwitch(first.location());
        return low == null || high == null ? enclosing.addDefault(first.location()) : enclosing.addCase(low, high);
    }

    private Stmt statement() {
        tokens.enterNested();
        Stmt result;
        if (atLabel()) {
            List<Stmt> items = new ArrayList<>();
            while (atLabel()) {
                items.add(label());
            }
            items.add(unlabeled());
            result = Stmt.Block.of(items);
        } else {
            result = unlabeled();
        }
        tokens.leaveNested();
        return result;
    }

    private Stmt unlabeled() {
        parser.attributes.parse();
        int location = tokens.location();
        return switch (tokens.kind()) {
            case LEFT_BRACE -> scoped(jumps().scopeExit(), this::blockItems);
            case IF -> inOwnScope(this::ifChain);
            case SWITCH -> inOwnScope(this::switchStatement);
            case WHILE -> inOwnScope(this::whileLoop);
            case DO -> inOwnScope(this::doLoop);
            case FOR -> scoped(jumps().scopeExit(), this::forLoop);
            default -> {
                Stmt simple = simple(location);
                tokens.expectSemicolon();
                yield simple;
            }
        };
    }

    /** Since C99, a tag or enumerator that a condition declares ends with its statement. */
    private Stmt inOwnScope(Supplier<Stmt> reader) {
        if (!sema.atLeast(Standard.Edition.C99)) {
            return reader.get();
        }
        sema.scopes().enter();
        try {
            return reader.get();
        } finally {
            sema.scopes().leave();
        }
    }

    /** A statement that ends in a semicolon, up to it. */
    private Stmt simple(int location) {
        if (tokens.accept(TokenKind.GOTO)) {
            return tokens.accept(TokenKind.STAR)
                    ? sema.statements().computedGoto(parser.expressions.expression(), location)
                    : jumps().gotoLabel(tokens.expect(TokenKind.IDENTIFIER));
        }
        if (tokens.accept(TokenKind.RETURN)) {
            return sema.statements().returnFrom(optionalExpression(TokenKind.SEMICOLON), location);
        }
        return switch (tokens.kind()) {
            case BREAK -> jumps().breakOut(tokens.advance().location());
            case CONTINUE -> jumps().continueLoop(tokens.advance().location());
            case ASM -> parser.asm.statement();
            case SEMICOLON -> Stmt.Block.of(List.of());
            default -> {
                Expr expression = parser.expressions.expression();
                boolean mayBeResult = tokens.peek().is(TokenKind.RIGHT_BRACE) && jumps().isInStatementExpression();
                yield sema.statements().evaluate(expression, mayBeResult);
            }
        };
    }

    private @Nullable Expr optionalExpression(TokenKind end) {
        return tokens.at(end) ? null : parser.expressions.expression();
    }

    private Expr condition() {
        boolean parenthesized = tokens.at(TokenKind.LEFT_PAREN);
        Expr condition = parser.expressions.expression();
        if (condition instanceof Expr.Assign && !parenthesized) {
            sema.warn(
                    Warning.PARENTHESES,
                    condition.location(),
                    "suggest parentheses around assignment used as truth value");
        }
        return sema.conditions().test(condition);
    }

    private Expr parenthesizedCondition() {
        tokens.expect(TokenKind.LEFT_PAREN);
        Expr condition = condition();
        tokens.expect(TokenKind.RIGHT_PAREN);
        return condition;
    }

    private Stmt ifChain() {
        List<Stmt.Arm> arms = new ArrayList<>();
        while (tokens.accept(TokenKind.IF)) {
            Expr condition = parenthesizedCondition();
            arms.add(new Stmt.Arm(condition, statement()));
            if (!tokens.accept(TokenKind.ELSE)) {
                return new Stmt.If(arms, null);
            }
        }
        return new Stmt.If(arms, statement());
    }

    private Stmt switchStatement() {
        int location = tokens.advance().location();
        tokens.expect(TokenKind.LEFT_PAREN);
        Expr selector = parser.expressions.expression();
        tokens.expect(TokenKind.RIGHT_PAREN);
        SwitchBuilder builder = new SwitchBuilder(sema, selector, location);
        return builder.finish(jumps().inSwitch(builder, this::statement));
    }

    private Stmt whileLoop() {
        tokens.advance();
        Expr condition = parenthesizedCondition();
        return new Stmt.Loop(condition, true, jumps().inLoop(this::statement), null);
    }

    private Stmt doLoop() {
        tokens.advance();
        Stmt.LoopBody body = jumps().inLoop(this::statement);
        tokens.expect(TokenKind.WHILE);
        Expr condition = parenthesizedCondition();
        tokens.expectSemicolon();
        return new Stmt.Loop(condition, false, body, null);
    }

    private int forLoop(List<Stmt> items) {
        int location = tokens.advance().location();
        tokens.expect(TokenKind.LEFT_PAREN);
        tokens.accept(TokenKind.EXTENSION);
        if (atDeclaration() || parser.attributes.atAttribute()) {
            parser.declarations.declaration(Attributes.NONE, items);
        } else if (!tokens.accept(TokenKind.SEMICOLON)) {
            items.add(sema.statements().evaluate(parser.expressions.expression(), false));
            tokens.expect(TokenKind.SEMICOLON);
        }
        Expr condition = tokens.at(TokenKind.SEMICOLON) ? sema.constants().truth(true, location) : condition();
        tokens.expect(TokenKind.SEMICOLON);
        Expr step = optionalExpression(TokenKind.RIGHT_PAREN);
        Stmt afterEach = step == null ? null : sema.statements().evaluate(step, false);
        tokens.expect(TokenKind.RIGHT_PAREN);
        items.add(new Stmt.Loop(condition, true, jumps().inLoop(this::statement), afterEach));
        return location;
    }
}
