package dev.tamp.c.type;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Spells types as C does, for diagnostics. */
public final class TypeNames {
    private TypeNames() {}

    /** The spelling of {@code type} in single quotes. */
    public static String quoted(CType type) {
        return quoted(type.unqualified());
    }

    public static String quoted(QualifiedType type) {
        return "'" + spell(type, "") + "'";
    }

    private static String spell(QualifiedType qualified, String declarator) {
        String qualifiers = qualifiers(qualified);
        String rest = declarator.isEmpty() || declarator.startsWith("[") ? declarator : " " + declarator;
        return switch (qualified.type()) {
            case PointerType pointer -> {
                String inner = ("*" + qualifiers + declarator).strip();
                boolean needsParentheses =
                        pointer.target() instanceof ArrayType || pointer.target() instanceof FunctionType;
                yield spell(pointer.pointee(), needsParentheses ? "(" + inner + ")" : inner);
            }
            case ArrayType array -> spell(array.element(), declarator + "[" + length(array) + "]");
            case FunctionType function ->
                spell(function.result().unqualified(), declarator + "(" + parameters(function) + ")");
            case VoidType _ -> qualifiers + "void" + rest;
            case IntegerType integer -> qualifiers + integer.name() + rest;
            case FloatingType floating -> qualifiers + floating.name() + rest;
            case ComplexType complex ->
                qualifiers + "_Complex " + spell(complex.element().unqualified(), declarator);
            case VectorType vector ->
                qualifiers + "__vector(" + vector.lanes() + ") "
                        + spell(vector.element().unqualified(), declarator);
            case EnumType enumeration -> qualifiers + "enum " + tag(enumeration.tag()) + rest;
            case RecordType record -> qualifiers + (record.isUnion() ? "union " : "struct ") + tag(record.tag()) + rest;
        };
    }

    private static String qualifiers(QualifiedType type) {
        int bits = type.qualifiers();
        return ((bits & QualifiedType.ATOMIC) != 0 ? "_Atomic " : "")
                + ((bits & QualifiedType.CONST) != 0 ? "const " : "")
                + ((bits & QualifiedType.VOLATILE) != 0 ? "volatile " : "")
                + ((bits & QualifiedType.RESTRICT) != 0 ? "restrict " : "");
    }

    private static String length(ArrayType array) {
        return switch (array.length()) {
            case ArrayType.Fixed fixed -> Long.toString(fixed.count());
            case ArrayType.Computed _ -> "*";
            case ArrayType.Unknown _ -> "";
        };
    }

    private static String parameters(FunctionType function) {
        StringJoiner list = new StringJoiner(", ").setEmptyValue(function.hasPrototype() ? "void" : "");
        function.parameters().forEach(parameter -> list.add(spell(parameter.unqualified(), "")));
        if (function.isVariadic()) {
            list.add("...");
        }
        return list.toString();
    }

    private static String tag(@Nullable String tag) {
        return tag == null ? "<anonymous>" : tag;
    }
}
