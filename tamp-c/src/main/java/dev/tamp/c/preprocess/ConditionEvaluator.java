package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.source.SourceMap;
import dev.tamp.c.source.Warning;
import org.jspecify.annotations.Nullable;

/** Evaluates the expression of an {@code #if} by precedence climbing, in {@code intmax_t} and {@code uintmax_t}. */
final class ConditionEvaluator {
    private static final int MAX_NESTING = 1000;
    /** The {@code !}, the {@code defined} with its operand, and the end of the line. */
    private static final int GUARD_TOKENS = 3;

    private static final int COMMA_PRECEDENCE = 1;
    private static final int CONDITIONAL_PRECEDENCE = 2;

    /** A number with its signedness. */
    record Value(long bits, boolean unsigned) {
        static final Value FALSE = new Value(0, false);
        static final Value TRUE = new Value(1, false);

        static Value of(boolean truth) {
            return truth ? TRUE : FALSE;
        }

        boolean isTrue() {
            return bits != 0;
        }
    }

    private final Unit unit;
    private final MacroExpander tokens;
    private final DirectiveSyntax syntax;
    private Token current = Token.of(TokenKind.END_OF_LINE, 0, SourceMap.NONE, new byte[0]);
    private boolean failed;
    private int nesting;
    private int tokenCount;
    private @Nullable Identifier guard;

    ConditionEvaluator(Unit unit, MacroExpander tokens, DirectiveSyntax syntax) {
        this.unit = unit;
        this.tokens = tokens;
        this.syntax = syntax;
    }

    /** Reads the rest of the line. A malformed expression is reported once and counts as false. */
    boolean evaluate() {
        failed = false;
        tokenCount = 0;
        guard = null;
        long replacementsBefore = tokens.replacementCount();
        advance();
        boolean negated = current.is(TokenKind.BANG);
        Value value = binary(COMMA_PRECEDENCE, true);
        if (!current.is(TokenKind.END_OF_LINE)) {
            fail("missing binary operator before '" + current + "'");
        }
        // No macro may take part in a guard, or redefining it could change the outcome.
        if (failed || !negated || tokenCount != GUARD_TOKENS || tokens.replacementCount() != replacementsBefore) {
            guard = null;
        }
        tokens.discardPending();
        return value.isTrue() && !failed;
    }

    /** {@code X} if the last expression was just {@code !defined X}. */
    @Nullable
    Identifier guard() {
        return guard;
    }

    private void advance() {
        current = tokens.next();
        tokenCount++;
    }

    private Value fail(String message) {
        if (!failed) {
            failed = true;
            unit.diagnostics().error(current.location(), message);
        }
        return Value.FALSE;
    }

    private void expect(TokenKind kind) {
        if (current.is(kind)) {
            advance();
        } else {
            fail("missing " + kind.description() + " in the expression");
        }
    }

    private static int precedence(TokenKind operator) {
        return switch (operator) {
            case COMMA -> COMMA_PRECEDENCE;
            case QUESTION -> CONDITIONAL_PRECEDENCE;
            case OR_OR -> 3;
            case AND_AND -> 4;
            case PIPE -> 5;
            case CARET -> 6;
            case AMPERSAND -> 7;
            case EQUAL_EQUAL, NOT_EQUAL -> 8;
            case LESS, GREATER, LESS_EQUAL, GREATER_EQUAL -> 9;
            case SHIFT_LEFT, SHIFT_RIGHT -> 10;
            case PLUS, MINUS -> 11;
            case STAR, SLASH, PERCENT -> 12;
            default -> 0;
        };
    }

    /** Unless {@code live}, the value is not used, and dividing by zero is no error. */
    private Value binary(int lowest, boolean live) {
        Value left = unary(live);
        while (!failed && precedence(current.kind()) >= lowest) {
            TokenKind operator = current.kind();
            advance();
            if (operator == TokenKind.QUESTION) {
                left = conditional(left.isTrue(), live);
                continue;
            }
            boolean decided = operator == (left.isTrue() ? TokenKind.OR_OR : TokenKind.AND_AND);
            Value right = binary(precedence(operator) + 1, live && !decided);
            if ((operator == TokenKind.SLASH || operator == TokenKind.PERCENT) && !right.isTrue()) {
                left = live ? fail("division by zero in #if") : new Value(0, left.unsigned || right.unsigned);
            } else {
                left = apply(operator, left, right);
            }
        }
        return left;
    }

    private Value conditional(boolean condition, boolean live) {
        descend();
        Value ifTrue = binary(COMMA_PRECEDENCE, live && condition);
        expect(TokenKind.COLON);
        Value ifFalse = binary(CONDITIONAL_PRECEDENCE, live && !condition);
        nesting--;
        return new Value(condition ? ifTrue.bits : ifFalse.bits, ifTrue.unsigned || ifFalse.unsigned);
    }

    private static Value apply(TokenKind operator, Value left, Value right) {
        long a = left.bits;
        long b = right.bits;
        boolean unsigned = left.unsigned || right.unsigned;
        int order = unsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b);
        return switch (operator) {
            case OR_OR -> Value.of(a != 0 || b != 0);
            case AND_AND -> Value.of(a != 0 && b != 0);
            case EQUAL_EQUAL -> Value.of(order == 0);
            case NOT_EQUAL -> Value.of(order != 0);
            case LESS -> Value.of(order < 0);
            case GREATER -> Value.of(order > 0);
            case LESS_EQUAL -> Value.of(order <= 0);
            case GREATER_EQUAL -> Value.of(order >= 0);
            case SHIFT_LEFT, SHIFT_RIGHT -> shift(left, right, operator == TokenKind.SHIFT_LEFT);
            case PIPE -> new Value(a | b, unsigned);
            case CARET -> new Value(a ^ b, unsigned);
            case AMPERSAND -> new Value(a & b, unsigned);
            case PLUS -> new Value(a + b, unsigned);
            case MINUS -> new Value(a - b, unsigned);
            case STAR -> new Value(a * b, unsigned);
            case SLASH -> new Value(unsigned ? Long.divideUnsigned(a, b) : a / b, unsigned);
            case PERCENT -> new Value(unsigned ? Long.remainderUnsigned(a, b) : a % b, unsigned);
            default -> right;
        };
    }

    /** As in GCC, a negative count shifts the other way and a large one shifts everything out. */
    private static Value shift(Value value, Value count, boolean leftward) {
        boolean reversed = !count.unsigned && count.bits < 0;
        long distance = reversed ? -count.bits : count.bits;
        boolean allOut = Long.compareUnsigned(distance, Long.SIZE) >= 0;
        long bits;
        if (leftward != reversed) {
            bits = allOut ? 0 : value.bits << distance;
        } else if (value.unsigned) {
            bits = allOut ? 0 : value.bits >>> distance;
        } else {
            bits = value.bits >> (allOut ? Long.SIZE - 1 : distance);
        }
        return new Value(bits, value.unsigned);
    }

    private Value unary(boolean live) {
        TokenKind kind = current.kind();
        if (kind != TokenKind.LEFT_PAREN
                && kind != TokenKind.BANG
                && kind != TokenKind.TILDE
                && kind != TokenKind.PLUS
                && kind != TokenKind.MINUS) {
            Value value = primary(live);
            advance();
            return value;
        }
        descend();
        advance();
        Value operand = kind == TokenKind.LEFT_PAREN ? binary(COMMA_PRECEDENCE, live) : unary(live);
        nesting--;
        if (kind == TokenKind.LEFT_PAREN) {
            expect(TokenKind.RIGHT_PAREN);
        }
        return switch (kind) {
            case BANG -> Value.of(!operand.isTrue());
            case TILDE -> new Value(~operand.bits, operand.unsigned);
            case MINUS -> new Value(-operand.bits, operand.unsigned);
            default -> operand;
        };
    }

    private void descend() {
        if (++nesting > MAX_NESTING) {
            throw unit.diagnostics().fatal(current.location(), "#if nests more than " + MAX_NESTING + " deep");
        }
    }

    private Value primary(boolean live) {
        if (syntax.isDefinedOperator(current)) {
            return defined();
        }
        if (current.isWord()) {
            boolean isBoolean = current.is(TokenKind.TRUE) || current.is(TokenKind.FALSE);
            if (live && !isBoolean && unit.diagnostics().isEnabled(Warning.UNDEF, current.location())) {
                unit.diagnostics()
                        .warning(Warning.UNDEF, current.location(), "'" + current + "' is not defined, so it is 0");
            }
            return Value.of(current.is(TokenKind.TRUE));
        }
        if (current.is(TokenKind.NUMBER) || current.is(TokenKind.CHARACTER)) {
            Value value = ConditionConstants.valueOf(current, unit);
            return value != null ? value : fail("invalid integer constant '" + current + "' in #if");
        }
        return fail(current.length() == 0 ? "expected a value in #if" : "'" + current + "' is not valid here in #if");
    }

    private Value defined() {
        current = tokens.nextUnexpanded();
        boolean parenthesized = current.is(TokenKind.LEFT_PAREN);
        current = parenthesized ? tokens.nextUnexpanded() : current;
        if (!current.isWord()) {
            return fail("'defined' needs an identifier");
        }
        Identifier name = current.identifier();
        guard = name;
        if (parenthesized && !tokens.nextUnexpanded().is(TokenKind.RIGHT_PAREN)) {
            return fail("missing ')' after 'defined'");
        }
        return Value.of(name.definition() != null);
    }
}
