package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.preprocess.Macro.Replacement;
import dev.tamp.c.source.SourceMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Replaces macros in the tokens that {@link Directives} reads.
 *
 * <p>An expansion is pushed, last token first, on one stack of pending tokens. Its macro stays active until a token is
 * asked for beyond its last; a name read while its macro is active is marked for good. That takes the place of the hide
 * sets of the textbook algorithm.
 */
final class MacroExpander {
    /** How deeply macro uses may nest in each other's arguments. */
    private static final int MAX_NESTING = 1000;

    /** Fences off an argument while it is expanded. */
    private static final Token END_OF_ARGUMENT = Token.of(TokenKind.END_OF_FILE, 0, SourceMap.NONE, new byte[0]);

    private final Unit unit;
    private final Directives source;
    private final MacroDefinitions definitions;
    private final BuiltinExpander builtins;
    private final ExpansionBudget budget;
    private final Substitution substitution;
    private final TokenBuffer pending = new TokenBuffer();
    private final TokenBuffer argumentTokens = new TokenBuffer();

    private Macro[] activeMacros = new Macro[64];
    /** For each active macro, the size of {@link #pending} at which its expansion is used up. */
    private int[] activeFloors = new int[64];

    private int activeCount;
    private int nesting;
    private long replacementCount;
    /** The white space before macros that expanded to nothing, owed to the next token. */
    private int owedSpacing;

    MacroExpander(Unit unit, Directives source, MacroDefinitions definitions, BuiltinExpander builtins) {
        this.unit = unit;
        this.source = source;
        this.definitions = definitions;
        this.builtins = builtins;
        budget = new ExpansionBudget(unit.diagnostics());
        substitution = new Substitution(unit, budget);
    }

    /** The next token after macro replacement. */
    Token next() {
        while (true) {
            Token token = read(false);
            Identifier.Definition definition = token.definition();
            if (definition == null || token.has(Token.NEVER_EXPAND)) {
                return token;
            }
            replacementCount++;
            Token result = replace(token, definition);
            if (result != null) {
                return result;
            }
        }
    }

    /** The next token, even if it names a macro. */
    Token nextUnexpanded() {
        return read(true);
    }

    /** Whether the next token will come straight from the file. */
    boolean isIdle() {
        return pending.size() == 0;
    }

    /** Whether the last token that {@link #next} gave came from a macro's expansion. */
    boolean isInExpansion() {
        return activeCount > 0;
    }

    /** How many macro names {@link #next} has met. */
    long replacementCount() {
        return replacementCount;
    }

    void pushBack(Token token) {
        if (!token.is(TokenKind.END_OF_LINE)) {
            pending.add(token);
        }
    }

    /** Drops what is left of the expansions in a directive's line. */
    void discardPending() {
        pending.truncate(0);
        retireFinishedMacros();
        owedSpacing = 0;
    }

    private Token read(boolean withinFile) {
        if (activeCount > 0) {
            retireFinishedMacros();
        }
        int owed = owedSpacing;
        owedSpacing = 0;
        Token token = isIdle() ? source.next(withinFile) : pending.pop();
        return owed == 0 ? token : token.withSpacing(token.flags() | owed);
    }

    private void retireFinishedMacros() {
        while (activeCount > 0 && activeFloors[activeCount - 1] >= pending.size()) {
            activeMacros[--activeCount].active = false;
        }
    }

    /** Returns the token that stands for {@code name}, or null after making its expansion pending. */
    private @Nullable Token replace(Token name, Identifier.Definition definition) {
        if (!(definition instanceof Macro macro)) {
            return replaceBuiltin(name, (BuiltinMacro) definition);
        }
        if (macro.active) {
            return neverExpanded(name);
        }
        if (activeCount == 0 && nesting == 0) {
            budget.reset();
        }
        if (macro.functionLike && !isLeftParenthesisNext()) {
            return name;
        }
        Replacement replacement = definitions.replacementOf(macro);
        budget.spend(replacement.body.length + 1, name.location());
        if (!macro.functionLike && replacement.plain) {
            pushPlain(macro, replacement.body, name);
            return null;
        }
        int mark = argumentTokens.size();
        Arguments arguments = new Arguments(argumentTokens, replacement.parameters.size());
        boolean valid = !macro.functionLike || collectArguments(name, replacement, arguments);
        if (valid) {
            expandArguments(name, replacement, arguments);
            int expansion = unit.sources().expand(macro, replacement.body.length, name.location());
            push(macro, substitution.apply(replacement, arguments, expansion), name);
        }
        argumentTokens.truncate(mark);
        return valid ? null : neverExpanded(name);
    }

    private @Nullable Token replaceBuiltin(Token name, BuiltinMacro builtin) {
        // A pragma takes effect where it lands in the end, not while an argument is prepared.
        if (builtin == BuiltinMacro.PRAGMA && (nesting > 0 || source.isInDirective())) {
            return name;
        }
        enterNested(name);
        Token result = builtins.expand(builtin, name, this);
        nesting--;
        return result;
    }

    private static Token neverExpanded(Token name) {
        return name.with(name.flags() | Token.NEVER_EXPAND, name.location());
    }

    private boolean isLeftParenthesisNext() {
        return isIdle()
                ? source.isLeftParenthesisNext()
                : pending.get(pending.size() - 1).is(TokenKind.LEFT_PAREN);
    }

    private void pushPlain(Macro macro, Token[] body, Token name) {
        if (body.length == 0) {
            owedSpacing = name.flags() & Token.SPACING;
            return;
        }
        int expansion = unit.sources().expand(macro, body.length, name.location());
        activate(macro);
        for (int i = body.length - 1; i >= 0; i--) {
            int flags = i == 0 ? name.flags() & Token.SPACING : body[i].flags();
            pending.add(body[i].with(flags, SourceMap.inExpansion(expansion, i)));
        }
    }

    /** Pushes {@code tokens} without their placemarkers, whose white space goes to the token that follows. */
    private void push(Macro macro, TokenBuffer tokens, Token name) {
        int floor = pending.size();
        int trailingSpacing = tokens.size() == 0 ? name.flags() : 0;
        activate(macro);
        for (int i = tokens.size() - 1; i >= 0; i--) {
            Token token = i == 0 ? tokens.get(i).withSpacing(name.flags()) : tokens.get(i);
            if (token.length() > 0 || token.is(TokenKind.PRAGMA)) {
                pending.add(token);
            } else if (isIdle()) {
                trailingSpacing |= token.flags();
            } else {
                Token next = pending.pop();
                pending.add(next.withSpacing(next.flags() | token.flags()));
            }
        }
        if (pending.size() == floor) {
            owedSpacing = trailingSpacing & Token.SPACING;
        }
    }

    private void activate(Macro macro) {
        if (activeCount == activeMacros.length) {
            activeMacros = Arrays.copyOf(activeMacros, activeCount * 2);
            activeFloors = Arrays.copyOf(activeFloors, activeCount * 2);
        }
        activeMacros[activeCount] = macro;
        activeFloors[activeCount++] = pending.size();
        macro.active = true;
    }

    /** Reads from the opening parenthesis to the closing one; returns false after reporting an error. */
    private boolean collectArguments(Token name, Replacement macro, Arguments arguments) {
        int expected = macro.parameters.size();
        int first = argumentTokens.size();
        int start = first;
        int count = 0;
        int depth = 0;
        read(true);
        while (depth >= 0) {
            Token token = read(true);
            TokenKind kind = token.kind();
            if (kind == TokenKind.END_OF_FILE || kind == TokenKind.END_OF_LINE) {
                unit.diagnostics().error(name.location(), "unterminated argument list of macro '" + name + "'");
                pushBack(token);
                return false;
            }
            depth += kind == TokenKind.LEFT_PAREN ? 1 : kind == TokenKind.RIGHT_PAREN ? -1 : 0;
            boolean separates = kind == TokenKind.COMMA && depth == 0 && !(macro.variadic && count == expected - 1);
            if (separates || depth < 0) {
                if (count < expected) {
                    arguments.setWritten(count, start, argumentTokens.size());
                }
                count++;
                start = argumentTokens.size();
            } else {
                token = token.has(Token.LINE_START) ? token.withSpacing(Token.SPACE_BEFORE) : token;
                argumentTokens.add(token.definition() instanceof Macro m && m.active ? neverExpanded(token) : token);
            }
        }
        boolean empty = count == 1 && start == first;
        if (macro.variadic && (count == expected - 1 || (empty && expected == 1))) {
            arguments.setWritten(expected - 1, start, start);
            arguments.variadicOmitted =
                    expected > 1 || unit.options().standard().gnu();
        } else if (count != expected && !(empty && expected == 0)) {
            String takes = macro.variadic ? "at least " + (expected - 1) : Integer.toString(expected);
            unit.diagnostics()
                    .error(name.location(), "macro '" + name + "' takes " + takes + " argument(s), but got " + count);
            return false;
        }
        return true;
    }

    /** Expands each argument that the body needs expanded, in order of use, which {@code __COUNTER__} can observe. */
    private void expandArguments(Token name, Replacement macro, Arguments arguments) {
        for (int i = 0; i < macro.roles.length; i++) {
            int role = macro.roles[i];
            if (role == Replacement.VA_OPT || (role >= 0 && !macro.isOperand(i))) {
                int parameter = role >= 0 ? role : macro.parameters.size() - 1;
                if (!arguments.isExpanded(parameter)) {
                    expandArgument(name, arguments, parameter);
                }
            }
        }
    }

    private void expandArgument(Token name, Arguments arguments, int index) {
        int start = arguments.start(index, false);
        int end = arguments.end(index, false);
        int firstMacro = start;
        while (firstMacro < end && argumentTokens.get(firstMacro).definition() == null) {
            firstMacro++;
        }
        if (firstMacro == end) {
            arguments.setExpanded(index, start, end);
            return;
        }
        enterNested(name);
        budget.spend(end - start, name.location());
        pending.add(END_OF_ARGUMENT);
        for (int i = end - 1; i >= start; i--) {
            pending.add(i == start ? argumentTokens.get(i).withSpacing(0) : argumentTokens.get(i));
        }
        int expandedStart = argumentTokens.size();
        Token token = next();
        for (; !token.is(TokenKind.END_OF_FILE); token = next()) {
            argumentTokens.add(token);
        }
        if (token.has(Token.SPACE_BEFORE) && argumentTokens.size() > expandedStart) {
            argumentTokens.add(Substitution.PLACEMARKER.withSpacing(token.flags()));
        }
        arguments.setExpanded(index, expandedStart, argumentTokens.size());
        nesting--;
    }

    private void enterNested(Token name) {
        if (++nesting > MAX_NESTING) {
            throw unit.diagnostics().fatal(name.location(), "macro arguments nest more than " + MAX_NESTING + " deep");
        }
    }
}
