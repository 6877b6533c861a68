package dev.tamp.c.parse;

import dev.tamp.c.ast.Expr;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.sema.Sema;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Compatibility;
import dev.tamp.c.type.PointerType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.TypeNames;
import java.util.Set;

/** Parses {@code _Generic} and the builtins whose operands are not all expressions. */
public final class SpecialFormParser {
    /** The builtins that {@link #builtin} reads. */
    public static final Set<String> NAMES = Set.of(
            "__builtin_va_arg",
            "__builtin_offsetof",
            "__builtin_types_compatible_p",
            "__builtin_choose_expr",
            "__builtin_convertvector");

    private final Parser parser;
    private final TokenStream tokens;
    private final Sema sema;

    SpecialFormParser(Parser parser) {
        this.parser = parser;
        this.tokens = parser.tokens;
        this.sema = parser.sema;
    }

    Expr builtin(Token name) {
        int location = name.location();
        int pendingLengths = sema.lengths().mark();
        tokens.expect(TokenKind.LEFT_PAREN);
        Expr result = switch (name.text()) {
            case "__builtin_va_arg" -> sema.builtins().vaArg(operand(), type(), location);
            case "__builtin_convertvector" -> sema.vectors().convertLanes(operand(), type(), location);
            case "__builtin_offsetof" -> offsetOf(location);
            case "__builtin_choose_expr" -> choice();
            default -> typesCompatible(location);
        };
        tokens.expect(TokenKind.RIGHT_PAREN);
        return sema.lengths().computedBefore(result, pendingLengths);
    }

    /** An operand that is not the last. */
    private Expr operand() {
        Expr operand = parser.expressions.assignment();
        tokens.expect(TokenKind.COMMA);
        return operand;
    }

    private CType type() {
        return parser.specifiers.typeName().type();
    }

    private Expr offsetOf(int location) {
        PointerType pointer = sema.types().pointerTo(type());
        tokens.expect(TokenKind.COMMA);
        Expr member = sema.places().dereference(Expr.Literal.of(0, pointer, location), location);
        do {
            member = sema.places().member(member, tokens.expect(TokenKind.IDENTIFIER));
            while (tokens.accept(TokenKind.LEFT_BRACKET)) {
                member = sema.places().subscript(member, parser.expressions.expression(), location);
                tokens.expect(TokenKind.RIGHT_BRACKET);
            }
        } while (tokens.accept(TokenKind.DOT));
        return sema.casts()
                .cast(sema.places().addressOf(member, location), sema.types().size(), location);
    }

    private Expr choice() {
        boolean first = sema.constants()
                        .integer(sema.constants().require(this::operand))
                        .signum()
                != 0;
        Expr whenTrue = operand();
        Expr whenFalse = parser.expressions.assignment();
        return first ? whenTrue : whenFalse;
    }

    private Expr typesCompatible(int location) {
        CType left = type();
        tokens.expect(TokenKind.COMMA);
        return sema.constants().truth(Compatibility.compatibleIgnoringQualifiers(left, type()), location);
    }

    Expr genericSelection() {
        int location = tokens.advance().location();
        tokens.expect(TokenKind.LEFT_PAREN);
        QualifiedType controlling = sema.conversions().value(operand()).type().unqualified();
        Expr chosen = null;
        Expr fallback = null;
        do {
            int association = tokens.location();
            QualifiedType type = tokens.accept(TokenKind.DEFAULT) ? null : parser.specifiers.typeName();
            tokens.expect(TokenKind.COLON);
            Expr value = parser.expressions.assignment();
            boolean matches = type != null && Compatibility.compatible(type, controlling);
            if ((type == null && fallback != null) || (matches && chosen != null)) {
                sema.error(association, "'_Generic' has two associations for the same case");
            }
            fallback = type == null ? value : fallback;
            chosen = matches ? value : chosen;
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(TokenKind.RIGHT_PAREN);
        Expr result = chosen != null ? chosen : fallback;
        if (result == null) {
            throw sema.reject(location, "'_Generic' has no association for " + TypeNames.quoted(controlling));
        }
        return result;
    }
}
