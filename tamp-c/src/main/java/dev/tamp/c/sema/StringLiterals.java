package dev.tamp.c.sema;

import dev.tamp.c.Standard;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.lex.CodeUnits;
import dev.tamp.c.lex.Token;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.IntegerType;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Gives string literals and character constants their types. */
public final class StringLiterals {
    private final Sema sema;

    StringLiterals(Sema sema) {
        this.sema = sema;
    }

    public Place.StringLiteral string(List<Token> pieces) {
        String prefix = "";
        for (Token piece : pieces) {
            String own = CodeUnits.prefixOf(piece);
            if (!own.isEmpty() && !prefix.isEmpty() && !own.equals(prefix)) {
                sema.error(piece.location(), "strings of different kinds cannot be joined");
            }
            prefix = own.isEmpty() ? prefix : own;
        }
        IntegerType unit = unitType(prefix);
        CodeUnits units = new CodeUnits((int) unit.size(), sema.diagnostics());
        pieces.forEach(units::decode);
        units.add(0);
        return literal(units.bytes(), unit, pieces.getFirst().location());
    }

    Place.StringLiteral string(String text, int location) {
        return literal((text + "\0").getBytes(StandardCharsets.UTF_8), sema.types.plainChar(), location);
    }

    private static Place.StringLiteral literal(byte[] bytes, IntegerType unit, int location) {
        return new Place.StringLiteral(
                bytes,
                ArrayType.of(unit.unqualified(), bytes.length / unit.size()).unqualified(),
                location);
    }

    public Expr character(Token token) {
        String prefix = CodeUnits.prefixOf(token);
        IntegerType unit = prefix.equals("u8") ? sema.types.integerOfSize(1, false) : unitType(prefix);
        CodeUnits units = new CodeUnits((int) unit.size(), sema.diagnostics());
        units.decode(token);
        int count = units.count();
        if (count == 0) {
            throw sema.reject(token.location(), "empty character constant");
        }
        if (count > 1) {
            sema.warn(Warning.MULTICHAR, token.location(), "multi-character character constant");
        }
        CType type = prefix.isEmpty() ? sema.types.signedInt() : unit;
        return Expr.Literal.of(units.characterValue(unit.isSigned()), type, token.location());
    }

    private IntegerType unitType(String prefix) {
        return switch (prefix) {
            case "L" -> sema.types.wideChar();
            case "u" -> sema.types.integerOfSize(Short.BYTES, false);
            case "u8" ->
                sema.atLeast(Standard.Edition.C23) ? sema.types.integerOfSize(1, false) : sema.types.plainChar();
            case "U" -> sema.types.char32();
            default -> sema.types.plainChar();
        };
    }
}
