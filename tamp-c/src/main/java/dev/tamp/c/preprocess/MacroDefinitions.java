package dev.tamp.c.preprocess;

import dev.tamp.c.COptions;
import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.Lexer;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.preprocess.Macro.Replacement;
import dev.tamp.c.source.Diagnostics;
import dev.tamp.c.source.Inclusion;
import dev.tamp.c.source.Warning;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Carries out {@code #define} and {@code #undef}, and parses macros' parameters and bodies. */
final class MacroDefinitions {
    /** The most parameters that a macro may have. */
    private static final int MAX_PARAMETERS = 4096;

    private final Unit unit;
    private final Diagnostics diagnostics;
    private final Identifier variadicArguments;
    private final Identifier variadicOption;

    MacroDefinitions(Unit unit) {
        this.unit = unit;
        diagnostics = unit.diagnostics();
        variadicArguments = unit.identifiers().intern("__VA_ARGS__");
        variadicOption = unit.identifiers().intern("__VA_OPT__");
    }

    /** Defines {@code name}, which {@code lexer} has just read. */
    Macro define(Token name, Lexer lexer, Inclusion inclusion) {
        Macro macro = new Macro(name, inclusion, lexer.touches('('));
        boolean hasOperator = lexer.skipToEndOfLine();
        // Only these can be malformed, and the user should hear of it even if the macro is never used.
        if (hasOperator || (macro.functionLike && !inclusion.current().system())) {
            replacementOf(macro);
        }
        Identifier.Definition old = name.definition();
        if (old instanceof Macro previous && !Arrays.equals(spell(previous), spell(macro))) {
            diagnostics.warning(Warning.GENERAL, name.location(), "'" + name + "' redefined");
            diagnostics.note(previous.nameToken.location(), "this is the previous definition");
        } else if (old instanceof BuiltinMacro) {
            diagnostics.warning(Warning.BUILTIN_MACRO_REDEFINED, name.location(), "'" + name + "' redefined");
        }
        name.identifier().setDefinition(macro);
        return macro;
    }

    void undefine(Token name) {
        if (name.definition() instanceof BuiltinMacro) {
            diagnostics.warning(Warning.BUILTIN_MACRO_REDEFINED, name.location(), "undefining '" + name + "'");
        }
        name.identifier().setDefinition(null);
    }

    Replacement replacementOf(Macro macro) {
        Replacement replacement = macro.replacement;
        if (replacement == null) {
            replacement = parse(macro);
            macro.replacement = replacement;
        }
        return replacement;
    }

    /** The definition in the normal form that {@code -dM} prints, from the name on. */
    byte[] spell(Macro macro) {
        Replacement replacement = replacementOf(macro);
        StringBuilder head = new StringBuilder(macro.name());
        if (macro.functionLike) {
            List<String> names = new ArrayList<>();
            for (Identifier parameter : replacement.parameters) {
                names.add(parameter.equals(variadicArguments) ? "" : parameter.name());
            }
            head.append('(').append(String.join(",", names)).append(replacement.variadic ? "...)" : ")");
        }
        var out = new ByteArrayOutputStream();
        out.writeBytes(head.append(' ').toString().getBytes(StandardCharsets.UTF_8));
        out.writeBytes(Spellings.join(Arrays.asList(replacement.body)));
        return out.toByteArray();
    }

    private Replacement parse(Macro macro) {
        Lexer lexer = unit.lexers().reopen(macro.inclusion, macro.nameToken.location() + macro.nameToken.length());
        List<Identifier> parameters = new ArrayList<>();
        boolean variadic = macro.functionLike && parseParameters(lexer, parameters);
        Token[] body = lexer.restOfLine().toArray(new Token[0]);
        int[] roles = new int[body.length];
        for (int i = 0; i < body.length; i++) {
            Token token = body[i];
            if (token.isWord()) {
                boolean isOption = variadic && token.identifier().equals(variadicOption);
                roles[i] = isOption ? Replacement.VA_OPT : parameters.indexOf(token.identifier());
            } else if (token.is(TokenKind.HASH) && macro.functionLike) {
                roles[i] = Replacement.STRINGIZE;
            } else {
                roles[i] = token.is(TokenKind.HASH_HASH) ? Replacement.PASTE : Replacement.PLAIN;
            }
        }
        Replacement replacement = new Replacement(parameters, variadic, body, roles);
        if (!replacement.plain) {
            checkOperators(replacement, 0, body.length);
        }
        return replacement;
    }

    /** Returns whether the last parameter is variadic. */
    private boolean parseParameters(Lexer lexer, List<Identifier> parameters) {
        lexer.next();
        Token token = lexer.next();
        if (token.is(TokenKind.RIGHT_PAREN)) {
            return false;
        }
        while (token.isWord() || token.is(TokenKind.ELLIPSIS)) {
            Identifier parameter = token.isWord() ? token.identifier() : variadicArguments;
            if (parameters.contains(parameter)) {
                diagnostics.error(token.location(), "duplicate macro parameter '" + parameter + "'");
            } else if (parameters.size() == MAX_PARAMETERS) {
                throw diagnostics.fatal(token.location(), "a macro has more than " + MAX_PARAMETERS + " parameters");
            }
            parameters.add(parameter);
            token = token.isWord() ? lexer.next() : token;
            boolean variadic = token.is(TokenKind.ELLIPSIS);
            token = variadic ? lexer.next() : token;
            if (variadic || !token.is(TokenKind.COMMA)) {
                if (!token.is(TokenKind.RIGHT_PAREN)) {
                    diagnostics.error(token.location(), "expected ')' in the macro's parameter list");
                }
                return variadic;
            }
            token = lexer.next();
        }
        diagnostics.error(token.location(), "expected a parameter name");
        return false;
    }

    /** Reports misplaced operators and makes them plain tokens, so that substitution can trust the roles. */
    private void checkOperators(Replacement replacement, int start, int end) {
        for (int i = start; i < end; i++) {
            int next = replacement.role(i + 1);
            switch (replacement.roles[i]) {
                case Replacement.PASTE -> {
                    if (i == start || i == end - 1) {
                        reject(replacement, i, "'##' cannot appear at either end of a macro expansion");
                    }
                }
                case Replacement.STRINGIZE -> {
                    if (next < 0 && !(next == Replacement.VA_OPT && start == 0 && isGroup(replacement, i + 2))) {
                        if (unit.has(COptions.Flag.ASSEMBLER)) {
                            replacement.roles[i] = Replacement.PLAIN;
                        } else {
                            reject(replacement, i, "'#' is not followed by a macro parameter");
                        }
                    }
                }
                case Replacement.VA_OPT -> {
                    if (start > 0) {
                        reject(replacement, i, "'__VA_OPT__' may not appear in a '__VA_OPT__'");
                    } else if (isGroup(replacement, i + 1)) {
                        int close = replacement.closingParenthesis(i + 1);
                        checkOperators(replacement, i + 2, close);
                        i = close;
                    } else {
                        reject(replacement, i, "'__VA_OPT__' must be followed by tokens in parentheses");
                    }
                }
                default -> {}
            }
        }
    }

    private static boolean isGroup(Replacement replacement, int open) {
        return replacement.closingParenthesis(open) < replacement.body.length
                && replacement.body[open].is(TokenKind.LEFT_PAREN);
    }

    private void reject(Replacement replacement, int index, String message) {
        diagnostics.error(replacement.body[index].location(), message);
        replacement.roles[index] = Replacement.PLAIN;
    }
}
