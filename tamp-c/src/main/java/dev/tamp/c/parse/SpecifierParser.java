package dev.tamp.c.parse;

import dev.tamp.c.Standard;
import dev.tamp.c.ast.Attribute;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Declared;
import dev.tamp.c.lex.Token;
import dev.tamp.c.lex.TokenKind;
import dev.tamp.c.sema.Declarator;
import dev.tamp.c.sema.Sema;
import dev.tamp.c.sema.Specifiers;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.QualifiedType;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses declaration specifiers and type names. */
final class SpecifierParser {
    private static final Set<String> UNSUPPORTED_TYPES =
            Set.of("_BitInt", "_Decimal32", "_Decimal64", "_Decimal128", "__bf16", "__fp16");

    private final Parser parser;
    private final TokenStream tokens;
    private final Sema sema;

    SpecifierParser(Parser parser) {
        this.parser = parser;
        this.tokens = parser.tokens;
        this.sema = parser.sema;
    }

    boolean startsTypeName(Token token) {
        return switch (token.kind()) {
            case STRUCT, UNION, ENUM, TYPEOF, TYPEOF_UNQUAL, ATTRIBUTE, ALIGNAS, AUTO_TYPE -> true;
            case IDENTIFIER ->
                switch (sema.scopes().lookup(token.identifier())) {
                    case Declared.Typedef _ -> true;
                    case null -> UNSUPPORTED_TYPES.contains(token.text());
                    default -> false;
                };
            default -> TypeKeywords.isOne(token.kind()) || qualifier(token.kind()) != 0;
        };
    }

    boolean startsDeclaration(Token token) {
        return switch (token.kind()) {
            case TYPEDEF, EXTERN, STATIC, AUTO, REGISTER, THREAD_LOCAL, CONSTEXPR, INLINE, NORETURN, STATIC_ASSERT ->
                true;
            default -> startsTypeName(token);
        };
    }

    /** Whether an undeclared name stands where only a type could. */
    boolean atUnknownTypeName() {
        return tokens.at(TokenKind.IDENTIFIER)
                && sema.scopes().lookup(tokens.current().identifier()) == null
                && ((tokens.peek().is(TokenKind.IDENTIFIER) && !startsTypeName(tokens.peek()))
                        || tokens.peek().is(TokenKind.STAR));
    }

    /** The qualifier bit that {@code kind} names, or zero. */
    static int qualifier(TokenKind kind) {
        return switch (kind) {
            case CONST -> QualifiedType.CONST;
            case VOLATILE -> QualifiedType.VOLATILE;
            case RESTRICT -> QualifiedType.RESTRICT;
            case ATOMIC -> QualifiedType.ATOMIC;
            default -> 0;
        };
    }

    QualifiedType typeName() {
        if (!startsTypeName(tokens.current()) && !atUnknownTypeName()) {
            throw tokens.expected("a type name");
        }
        tokens.enterNested();
        Specifiers specifiers = specifiers(Attributes.NONE);
        Declarator declarator = parser.declarators.parse(DeclaratorParser.Naming.ABSTRACT);
        tokens.leaveNested();
        if (specifiers.storage() != Specifiers.Storage.NONE) {
            throw sema.reject(specifiers.location(), "a type name cannot have a storage class");
        }
        return sema.typeBuilder().typeName(specifiers, declarator);
    }

    QualifiedType parenthesizedTypeName() {
        tokens.expect(TokenKind.LEFT_PAREN);
        QualifiedType type = typeName();
        tokens.expect(TokenKind.RIGHT_PAREN);
        return type;
    }

    /** Reads specifiers that {@code leading} attributes, already read, belong to. */
    Specifiers specifiers(Attributes leading) {
        Collector collector = new Collector(leading, tokens.location());
        boolean more = true;
        while (more) {
            more = collector.readOne();
        }
        return collector.finish();
    }

    private QualifiedType typeOf() {
        boolean keepQualifiers = tokens.advance().is(TokenKind.TYPEOF);
        tokens.expect(TokenKind.LEFT_PAREN);
        QualifiedType type = startsTypeName(tokens.current())
                ? typeName()
                : sema.typeBuilder().typeOf(parser.expressions.expression());
        tokens.expect(TokenKind.RIGHT_PAREN);
        return keepQualifiers ? type : type.type().unqualified();
    }

    private Attribute alignmentSpecifier() {
        int location = tokens.advance().location();
        tokens.expect(TokenKind.LEFT_PAREN);
        int alignment = startsTypeName(tokens.current())
                ? typeName().alignment()
                : sema.typeBuilder().alignment(parser.expressions.constant());
        tokens.expect(TokenKind.RIGHT_PAREN);
        return Attribute.ofNumber(AttributeKind.ALIGNED, alignment, location);
    }

    /** The specifiers of one declaration, as far as they have been read. */
    private final class Collector {
        private final int location;
        private final TypeKeywords keywords = new TypeKeywords();
        private final EnumSet<Specifiers.Flag> flags = EnumSet.noneOf(Specifiers.Flag.class);
        private Attributes attributes;
        private Specifiers.Storage storage = Specifiers.Storage.NONE;
        private @Nullable QualifiedType named;
        private int qualifiers;

        Collector(Attributes attributes, int location) {
            this.attributes = attributes;
            this.location = location;
        }

        boolean readOne() {
            switch (tokens.kind()) {
                case TYPEDEF -> setStorage(Specifiers.Storage.TYPEDEF);
                case EXTERN -> setStorage(Specifiers.Storage.EXTERN);
                case STATIC -> setStorage(Specifiers.Storage.STATIC);
                case REGISTER -> setStorage(Specifiers.Storage.REGISTER);
                case AUTO -> setFlag(Specifiers.Flag.AUTO);
                case THREAD_LOCAL -> setFlag(Specifiers.Flag.THREAD_LOCAL);
                case CONSTEXPR -> setFlag(Specifiers.Flag.CONSTEXPR);
                case INLINE -> setFlag(Specifiers.Flag.INLINE);
                case AUTO_TYPE -> setFlag(Specifiers.Flag.INFERRED_TYPE);
                case EXTENSION -> tokens.advance();
                case NORETURN ->
                    attributes = attributes.with(Attribute.of(
                            AttributeKind.NORETURN, tokens.advance().location()));
                case ALIGNAS -> attributes = attributes.with(alignmentSpecifier());
                case STRUCT, UNION -> setNamed(parser.tags.record().unqualified());
                case ENUM -> setNamed(parser.tags.enumeration().unqualified());
                case TYPEOF, TYPEOF_UNQUAL -> setNamed(typeOf());
                case IMAGINARY, FLOAT16 ->
                    throw sema.reject(tokens.location(), "'" + tokens.current() + "' is not supported");
                case IDENTIFIER -> {
                    return readTypedefName();
                }
                default -> {
                    return readOther();
                }
            }
            return true;
        }

        private boolean readOther() {
            if (TypeKeywords.isOne(tokens.kind())) {
                keywords.add(tokens.advance().kind());
            } else if (tokens.at(TokenKind.ATOMIC) && tokens.peek().is(TokenKind.LEFT_PAREN)) {
                tokens.advance();
                setNamed(parenthesizedTypeName().with(QualifiedType.ATOMIC));
            } else if (qualifier(tokens.kind()) != 0) {
                qualifiers |= qualifier(tokens.advance().kind());
            } else if (parser.attributes.atAttribute()) {
                attributes = attributes.with(parser.attributes.parse());
            } else {
                return false;
            }
            return true;
        }

        private boolean readTypedefName() {
            if (named != null || !keywords.isEmpty() || flags.contains(Specifiers.Flag.INFERRED_TYPE)) {
                return false;
            }
            if (sema.scopes().lookup(tokens.current().identifier()) instanceof Declared.Typedef typedef) {
                named = typedef.type();
            } else if (startsTypeName(tokens.current())) {
                throw sema.reject(tokens.location(), "'" + tokens.current() + "' is not supported");
            } else if (atUnknownTypeName()) {
                sema.error(tokens.location(), "unknown type name '" + tokens.current() + "'");
                named = sema.types().signedInt().unqualified();
            } else {
                return false;
            }
            tokens.advance();
            return true;
        }

        private void setStorage(Specifiers.Storage chosen) {
            int where = tokens.advance().location();
            if (storage != Specifiers.Storage.NONE) {
                sema.error(where, "multiple storage classes in declaration specifiers");
            }
            storage = chosen;
        }

        private void setFlag(Specifiers.Flag flag) {
            tokens.advance();
            flags.add(flag);
        }

        private void setNamed(QualifiedType type) {
            if (named != null) {
                sema.error(location, "two or more data types in declaration specifiers");
            }
            named = type;
        }

        Specifiers finish() {
            if (!keywords.isEmpty()) {
                CType basic = keywords.resolve(sema.types());
                if (basic == null) {
                    throw sema.reject(location, "these type specifiers name no type on this target");
                }
                setNamed(basic.unqualified());
            }
            if (named == null) {
                boolean infers = flags.contains(Specifiers.Flag.INFERRED_TYPE)
                        || (flags.contains(Specifiers.Flag.AUTO) && sema.atLeast(Standard.Edition.C23));
                flags.add(infers ? Specifiers.Flag.INFERRED_TYPE : Specifiers.Flag.IMPLICIT_INT);
                named = sema.types().signedInt().unqualified();
            }
            int implied = flags.contains(Specifiers.Flag.CONSTEXPR) ? QualifiedType.CONST : 0;
            return new Specifiers(named.with(qualifiers | implied), storage, flags, attributes, location);
        }
    }
}
