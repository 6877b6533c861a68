package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.source.Inclusion;
import dev.tamp.c.source.SourceMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A macro made by {@code #define}. Most macros in headers are never used, so this starts as a mere place in a file, and
 * {@link MacroDefinitions#replacementOf} reads the rest on first use.
 */
final class Macro implements Identifier.Definition, SourceMap.MacroBody {
    /** The parameters and the body. */
    static final class Replacement {
        /** The role of a body token that stands for itself. A parameter's role is its index. */
        static final int PLAIN = -1;

        static final int STRINGIZE = -2;
        static final int PASTE = -3;
        static final int VA_OPT = -4;

        final List<Identifier> parameters;
        final boolean variadic;
        final Token[] body;
        final int[] roles;
        /** Whether every role is {@link #PLAIN}. */
        final boolean plain;

        Replacement(List<Identifier> parameters, boolean variadic, Token[] body, int[] roles) {
            this.parameters = parameters;
            this.variadic = variadic;
            this.body = body;
            this.roles = roles;
            boolean allPlain = true;
            for (int role : roles) {
                allPlain &= role == PLAIN;
            }
            plain = allPlain;
        }

        int role(int index) {
            return index >= 0 && index < roles.length ? roles[index] : PLAIN;
        }

        /** Whether the parameter at {@code index} in the body takes its argument without expanding it. */
        boolean isOperand(int index) {
            return role(index - 1) == STRINGIZE || role(index - 1) == PASTE || role(index + 1) == PASTE;
        }

        /** The index of the parenthesis that closes the one at {@code open}, or the body's length if none does. */
        int closingParenthesis(int open) {
            int depth = 0;
            int index = open;
            for (; index < body.length; index++) {
                depth += body[index].is(TokenKind.LEFT_PAREN) ? 1 : body[index].is(TokenKind.RIGHT_PAREN) ? -1 : 0;
                if (depth == 0) {
                    break;
                }
            }
            return index;
        }
    }

    final Token nameToken;
    final Inclusion inclusion;
    final boolean functionLike;

    @Nullable
    Replacement replacement;
    /** Whether the macro's expansion is being rescanned, during which its name is not replaced. */
    boolean active;

    Macro(Token nameToken, Inclusion inclusion, boolean functionLike) {
        this.nameToken = nameToken;
        this.inclusion = inclusion;
        this.functionLike = functionLike;
    }

    @Override
    public String name() {
        return nameToken.text();
    }

    @Override
    public int tokenLocation(int index) {
        return Objects.requireNonNull(replacement).body[index].location();
    }
}
