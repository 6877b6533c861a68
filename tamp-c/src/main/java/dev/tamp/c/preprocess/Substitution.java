package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.preprocess.Macro.Replacement;
import dev.tamp.c.source.SourceMap;
import dev.tamp.c.source.Warning;
import java.util.Arrays;
import java.util.List;

/**
 * Puts arguments into a macro's body and applies {@code #}, {@code ##} and {@code __VA_OPT__}. The arguments are already
 * expanded where the body needs that, so nothing here recurses into other macros.
 *
 * <p>Every operand leaves at least one token: an empty one leaves a placemarker, a token of length zero.
 */
final class Substitution {
    static final Token PLACEMARKER = Token.of(TokenKind.OTHER, 0, SourceMap.NONE, new byte[0]);

    private final Unit unit;
    private final ExpansionBudget budget;
    private final TokenBuffer result = new TokenBuffer();

    Substitution(Unit unit, ExpansionBudget budget) {
        this.unit = unit;
        this.budget = budget;
    }

    /** The result, with placemarkers, in a buffer that the next call reuses. */
    TokenBuffer apply(Replacement macro, Arguments arguments, int expansion) {
        result.truncate(0);
        substitute(macro, arguments, expansion, 0, macro.body.length);
        return result;
    }

    private void substitute(Replacement macro, Arguments arguments, int expansion, int start, int end) {
        boolean pasting = false;
        for (int i = start; i < end; i++) {
            if (macro.roles[i] == Replacement.PASTE) {
                pasting = true;
                continue;
            }
            int first = i;
            int mark = result.size();
            i = addOperand(macro, arguments, expansion, i);
            if (pasting) {
                if (isVariadicAfterComma(macro, first)) {
                    if (arguments.variadicOmitted) {
                        result.truncate(mark - 1);
                        result.add(PLACEMARKER);
                    }
                } else {
                    paste(mark, SourceMap.inExpansion(expansion, first - 1));
                }
                pasting = false;
            }
        }
    }

    /** GNU C's {@code , ## __VA_ARGS__}, which pastes nothing but drops the comma when the arguments are missing. */
    private static boolean isVariadicAfterComma(Replacement macro, int index) {
        return macro.variadic
                && macro.roles[index] == macro.parameters.size() - 1
                && macro.body[index - 2].is(TokenKind.COMMA);
    }

    /** Adds the operand that starts at {@code index} in the body, and returns the index of its last token. */
    private int addOperand(Replacement macro, Arguments arguments, int expansion, int index) {
        Token token = macro.body[index];
        int role = macro.roles[index];
        int location = SourceMap.inExpansion(expansion, index);
        if (role == Replacement.PLAIN) {
            result.add(token.with(token.flags(), location));
            return index;
        }
        int mark = result.size();
        int last = index;
        int spacing = token.flags();
        if (role >= 0) {
            boolean expanded = !macro.isOperand(index);
            int start = arguments.start(role, expanded);
            int end = arguments.end(role, expanded);
            budget.spend(end - start, location);
            for (int i = start; i < end; i++) {
                result.add(arguments.tokens.get(i));
            }
            if (macro.role(index - 1) == Replacement.PASTE) {
                spacing = end > start ? result.get(mark).flags() : 0;
            } else if (end > start && start != arguments.start(role, false)) {
                // A macro that vanished from the front of the argument may have left a space.
                spacing |= result.get(mark).flags();
            }
        } else if (role == Replacement.STRINGIZE) {
            last = addOperand(macro, arguments, expansion, index + 1);
            byte[] literal = Spellings.stringize(result.range(mark, result.size()));
            budget.spend(literal.length, location);
            result.truncate(mark);
            result.add(Token.of(TokenKind.STRING, 0, location, closed(literal, location)));
        } else {
            last = macro.closingParenthesis(index + 1);
            int variadic = macro.parameters.size() - 1;
            if (arguments.end(variadic, true) > arguments.start(variadic, true)) {
                substitute(macro, arguments, expansion, index + 2, last);
            }
        }
        if (result.size() == mark) {
            result.add(PLACEMARKER);
        }
        result.set(mark, result.get(mark).withSpacing(spacing));
        return last;
    }

    /** Drops a last stray backslash, which would escape the closing quote. */
    private byte[] closed(byte[] literal, int location) {
        int backslashes = 0;
        while (literal[literal.length - 2 - backslashes] == '\\') {
            backslashes++;
        }
        if (backslashes % 2 == 0) {
            return literal;
        }
        unit.diagnostics().warning(Warning.GENERAL, location, "invalid string literal, ignoring the final '\\'");
        byte[] shorter = Arrays.copyOf(literal, literal.length - 1);
        shorter[shorter.length - 1] = '"';
        return shorter;
    }

    /** Joins the token at {@code index} in the result to the one before it. */
    private void paste(int index, int location) {
        Token left = result.get(index - 1);
        Token right = result.get(index);
        Token joined = left.length() == 0 ? right : left;
        if (left.length() > 0 && right.length() > 0) {
            byte[] spelling = Spellings.join(List.of(left, right.withSpacing(0)));
            budget.spend(spelling.length, location);
            boolean opensComment = left.is(TokenKind.SLASH) && !right.is(TokenKind.ASSIGN);
            List<Token> tokens = opensComment ? List.of() : unit.lexers().tokenize(spelling, location);
            if (tokens.size() != 1) {
                if (!unit.has(COptions.Flag.ASSEMBLER)) {
                    String message = "pasting '" + left + "' and '" + right + "' does not give a valid token";
                    unit.diagnostics().error(location, message);
                }
                result.set(index, right.withSpacing(0));
                return;
            }
            joined = tokens.getFirst();
        }
        result.set(index - 1, joined.withSpacing(left.flags()));
        result.remove(index);
    }
}
