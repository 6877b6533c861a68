package dev.tamp.c.parse;

import dev.tamp.c.ast.Attribute;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.lex.PragmaToken;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.sema.Pragmas;
import dev.tamp.c.sema.Sema;
import dev.tamp.c.source.Warning;
import java.util.List;

/** Reads the pragmas that change the meaning of later declarations. */
final class PragmaParser {
    private static final List<String> PACK_LIMITS = List.of("0", "1", "2", "4", "8", "16");

    private final Sema sema;

    PragmaParser(Sema sema) {
        this.sema = sema;
    }

    void apply(PragmaToken pragma) {
        List<String> words = pragma.operands().stream()
                .filter(token -> token.isWord() || token.is(TokenKind.NUMBER))
                .map(Token::text)
                .toList();
        List<String> arguments = words.subList(1, words.size());
        boolean understood = switch (words.getFirst()) {
            case "pack" -> pack(arguments);
            case "weak" -> weak(arguments, pragma.location());
            case "redefine_extname" -> rename(arguments, pragma.location());
            default -> visibility(arguments);
        };
        if (!understood) {
            sema.warn(Warning.PRAGMAS, pragma.location(), "malformed '#pragma " + words.getFirst() + "' is ignored");
        }
    }

    private boolean pack(List<String> arguments) {
        Pragmas pragmas = sema.pragmas();
        String action = arguments.isEmpty() ? "0" : arguments.getFirst();
        String last = arguments.isEmpty() ? "0" : arguments.getLast();
        String name = arguments.size() > 1 && !PACK_LIMITS.contains(arguments.get(1)) ? arguments.get(1) : null;
        if (action.equals("pop")) {
            return pragmas.popPacking(name);
        }
        if (action.equals("push")) {
            pragmas.pushPacking(name);
        }
        if (PACK_LIMITS.contains(last)) {
            pragmas.setPacking(Integer.parseInt(last));
            return true;
        }
        return action.equals("push");
    }

    private boolean weak(List<String> arguments, int location) {
        if (arguments.isEmpty()) {
            return false;
        }
        sema.pragmas().annotate(arguments.getFirst(), Attribute.of(AttributeKind.WEAK, location));
        if (arguments.size() > 1) {
            Attribute alias = Attribute.ofText(AttributeKind.ALIAS, arguments.get(1), location);
            sema.pragmas().annotate(arguments.getFirst(), alias);
        }
        return true;
    }

    private boolean rename(List<String> arguments, int location) {
        if (arguments.size() != 2) {
            return false;
        }
        Attribute label = Attribute.ofText(AttributeKind.ASM_LABEL, arguments.get(1), location);
        sema.pragmas().annotate(arguments.getFirst(), label);
        return true;
    }

    private boolean visibility(List<String> arguments) {
        if (arguments.equals(List.of("visibility", "pop"))) {
            return sema.pragmas().popVisibility();
        }
        return arguments.size() == 3
                && arguments.get(1).equals("push")
                && sema.pragmas().pushVisibility(arguments.get(2));
    }
}
