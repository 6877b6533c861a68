package dev.tamp.c.preprocess;

import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.PragmaToken;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.source.Diagnostics;
import dev.tamp.c.source.Inclusion;
import dev.tamp.c.source.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries out the pragmas that concern preprocessing and diagnostics. */
final class Pragmas {
    private final Unit unit;
    private final Diagnostics diagnostics;
    private final FileStack files;
    private final Map<Identifier, List<Identifier.@Nullable Definition>> pushedMacros = new HashMap<>();

    Pragmas(Unit unit, FileStack files) {
        this.unit = unit;
        this.files = files;
        diagnostics = unit.diagnostics();
    }

    /** The pragma's first word, or its first two if it is in a namespace. */
    static String nameOf(List<Token> operands) {
        String first = operands.isEmpty() ? "" : operands.getFirst().text();
        boolean isNamespace = operands.size() > 1 && (first.equals("GCC") || first.equals("STDC"));
        return isNamespace ? first + " " + operands.get(1) : first;
    }

    /** Returns the pragma as a token, unless it means nothing once preprocessing is over. */
    @Nullable
    Token execute(int location, List<Token> operands) {
        switch (nameOf(operands)) {
            case "once" -> files.top().found.header().once = true;
            case "push_macro" -> pushOrPop(location, operands, true);
            case "pop_macro" -> pushOrPop(location, operands, false);
            case "GCC system_header" -> markSystemHeader(location);
            case "GCC poison" -> poison(operands.subList(2, operands.size()));
            case "GCC warning" -> diagnostics.warning(Warning.GENERAL, location, message(operands));
            case "GCC error" -> diagnostics.error(location, message(operands));
            case "GCC diagnostic" -> {
                diagnostic(location, operands);
                return new PragmaToken(location, operands);
            }
            default -> {
                return new PragmaToken(location, operands);
            }
        }
        return null;
    }

    /** The string literals among the operands, joined. */
    static String message(List<Token> operands) {
        StringBuilder message = new StringBuilder();
        for (Token operand : operands) {
            if (operand.is(TokenKind.STRING)) {
                message.append(Spellings.unquote(operand));
            }
        }
        return message.toString();
    }

    private void pushOrPop(int location, List<Token> operands, boolean push) {
        if (operands.size() != 4 || !operands.get(2).is(TokenKind.STRING)) {
            diagnostics.error(location, "expected (\"NAME\") after #pragma " + operands.getFirst());
            return;
        }
        Identifier name = unit.identifiers().intern(Spellings.unquote(operands.get(2)));
        List<Identifier.@Nullable Definition> stack = pushedMacros.computeIfAbsent(name, _ -> new ArrayList<>());
        if (push) {
            stack.add(name.definition());
        } else if (!stack.isEmpty()) {
            name.setDefinition(stack.removeLast());
        }
    }

    private void poison(List<Token> names) {
        for (Token name : names) {
            if (name.isWord()) {
                name.identifier().setDefinition(null);
                name.identifier().poison();
            } else {
                diagnostics.error(name.location(), "only identifiers can be poisoned");
            }
        }
    }

    private void markSystemHeader(int location) {
        if (files.depth() == 1) {
            diagnostics.warning(Warning.GENERAL, location, "#pragma system_header ignored outside an included file");
            return;
        }
        Inclusion.Presentation current = files.top().inclusion.current();
        int line = unit.sources().position(files.lexer().location()).line();
        files.renumber(Listener.Move.RENUMBER, line, current.name(), true, current.includedFrom());
    }

    /** Within a macro, a change covers that macro's whole use: it starts at the name and a pop waits for the end. */
    private void diagnostic(int location, List<Token> operands) {
        String action = operands.size() > 2 ? operands.get(2).text() : "";
        String option = message(operands);
        String warning = option.startsWith("-W") ? option.substring("-W".length()) : "";
        switch (warning.isEmpty() ? action : action + " -W") {
            case "push" -> diagnostics.pushOptions();
            case "pop" -> diagnostics.popOptions(files.lexer().location());
            case "ignored -W" -> diagnostics.applyOption("-Wno-" + warning, location);
            case "error -W" -> diagnostics.applyOption("-Werror=" + warning, location);
            case "warning -W" -> {
                diagnostics.applyOption(option, location);
                diagnostics.applyOption("-Wno-error=" + warning, location);
            }
            default -> diagnostics.warning(Warning.PRAGMAS, location, "malformed #pragma GCC diagnostic");
        }
        diagnostics.continueAt(files.lexer().location());
    }
}
