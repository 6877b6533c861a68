package dev.tamp.c.sema;

import dev.tamp.c.ast.Attribute;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.Place;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.BasicTypes;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.ComplexType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.IntegerType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.RecordType;
import dev.tamp.c.type.TypeNames;
import dev.tamp.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the type of a declaration from its specifiers, declarator and attributes. */
public final class TypeBuilder {
    private static final long LARGEST_ALIGNMENT = 1 << 28;
    private static final long MOST_LANES = 1 << 12;

    private final Sema sema;

    TypeBuilder(Sema sema) {
        this.sema = sema;
    }

    QualifiedType declaredType(Specifiers specifiers, Declarator declarator) {
        Attributes attributes = specifiers.attributes().with(declarator.attributes());
        QualifiedType type = specifiers.type();
        if (attributes.has(AttributeKind.MODE) || attributes.has(AttributeKind.VECTOR_SIZE)) {
            type = type.withType(applyVectorSize(applyMode(type.type(), attributes), attributes));
        }
        if (attributes.has(AttributeKind.MAY_ALIAS)) {
            type = type.with(QualifiedType.MAY_ALIAS);
        }
        for (Derivation derivation : declarator.derivations()) {
            type = switch (derivation) {
                case Derivation.Pointer pointer ->
                    new QualifiedType(sema.types.pointerTo(type), pointer.qualifiers(), 0);
                case Derivation.Array array ->
                    array(type, array.length(), declarator.location()).unqualified();
                case Derivation.Function function ->
                    function(type.type(), function, declarator.location()).unqualified();
            };
        }
        return attributes.has(AttributeKind.MAY_ALIAS) ? type.with(QualifiedType.MAY_ALIAS) : type;
    }

    /** The type of a typedef or type name, to which attributes apply that would otherwise be an object's. */
    public QualifiedType typeName(Specifiers specifiers, Declarator declarator) {
        QualifiedType type = declaredType(specifiers, declarator);
        Attributes attributes = specifiers.attributes().with(declarator.attributes());
        applyTransparency(type.type(), attributes);
        return attributes.alignment() == 0 ? type : type.alignedTo(attributes.alignment());
    }

    public QualifiedType typeOf(Expr expression) {
        return expression instanceof Place place
                ? place.qualifiedType()
                : expression.type().unqualified();
    }

    ArrayType array(QualifiedType element, ArrayType.Length length, int location) {
        CType type = element.type();
        if (type instanceof FunctionType || !type.isComplete()) {
            throw sema.reject(location, "an array cannot have elements of type " + TypeNames.quoted(type));
        }
        if (type.size() % element.alignment() != 0) {
            throw sema.reject(location, "the alignment of the array's elements is greater than their size");
        }
        ArrayType array = new ArrayType(element, length);
        if (type.size() != 0 && array.count() > sema.types.largestObject() / type.size()) {
            throw sema.reject(location, "the array is too large");
        }
        return array;
    }

    private FunctionType function(CType result, Derivation.Function function, int location) {
        if (result instanceof ArrayType || result instanceof FunctionType) {
            throw sema.reject(location, "a function cannot return " + TypeNames.quoted(result));
        }
        if (!function.hasPrototype()) {
            sema.warn(Warning.STRICT_PROTOTYPES, location, "function declaration isn't a prototype");
        }
        List<CType> parameters = new ArrayList<>(function.parameters().size());
        for (Variable parameter : function.parameters()) {
            parameters.add(parameter.type().type());
        }
        return new FunctionType(result, parameters, function.isVariadic(), function.hasPrototype());
    }

    /** The value of an alignment request; zero asks for nothing. */
    public int alignment(Expr request) {
        long alignment = sema.constants.small(request);
        if (Long.bitCount(alignment) > 1 || alignment < 0 || alignment > LARGEST_ALIGNMENT) {
            throw sema.reject(request.location(), "an alignment must be a power of 2, at most " + LARGEST_ALIGNMENT);
        }
        return (int) alignment;
    }

    void applyTransparency(CType type, Attributes attributes) {
        if (attributes.has(AttributeKind.TRANSPARENT_UNION)
                && type instanceof RecordType record
                && record.isUnion()
                && !record.fields().isEmpty()) {
            record.makeTransparent();
        }
    }

    CType applyMode(CType type, Attributes attributes) {
        Attribute mode = attributes.get(AttributeKind.MODE);
        if (mode == null) {
            return type;
        }
        CType result = withMode(type, mode.text());
        if (result == null || result.isInteger() != type.isInteger() || !type.isArithmetic()) {
            throw sema.reject(
                    mode.location(), "mode '" + mode.text() + "' is not supported for " + TypeNames.quoted(type));
        }
        return result;
    }

    private @Nullable CType withMode(CType type, String mode) {
        BasicTypes types = sema.types;
        boolean signed = type.isSigned();
        return switch (mode) {
            case "QI", "byte" -> types.integer(IntegerType.Rank.CHAR, signed);
            case "HI" -> types.integer(IntegerType.Rank.SHORT, signed);
            case "SI" -> types.integer(IntegerType.Rank.INT, signed);
            case "DI" -> types.integerOfSize(Long.BYTES, signed);
            case "TI" -> types.hasInt128() ? types.integer(IntegerType.Rank.INT128, signed) : null;
            case "word", "pointer", "unwind_word" ->
                types.integerOfSize(types.size().size(), signed);
            case "SF" -> types.floatType();
            case "DF" -> types.doubleType();
            case "XF" -> types.longDouble().format() == Type.F80 ? types.longDouble() : null;
            case "TF" -> types.longDouble().format() == Type.F128 ? types.longDouble() : types.floating("_Float128");
            case "SC", "DC", "XC", "TC" -> {
                CType part = withMode(type, mode.charAt(0) + "F");
                yield part == null ? null : new ComplexType(part);
            }
            default -> null;
        };
    }

    private CType applyVectorSize(CType element, Attributes attributes) {
        Attribute size = attributes.get(AttributeKind.VECTOR_SIZE);
        if (size == null) {
            return element;
        }
        if (!element.isReal() || element.isBool()) {
            throw sema.reject(size.location(), "a vector cannot have elements of type " + TypeNames.quoted(element));
        }
        long lanes = size.number() / element.size();
        if (lanes <= 0 || lanes > MOST_LANES || Long.bitCount(lanes) != 1 || size.number() % element.size() != 0) {
            throw sema.reject(size.location(), "a vector's lanes must number a power of 2, at most " + MOST_LANES);
        }
        return sema.types.vector(element, (int) lanes);
    }
}
