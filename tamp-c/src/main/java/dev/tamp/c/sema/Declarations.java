package dev.tamp.c.sema;

import dev.tamp.c.COptions;
import dev.tamp.c.Standard;
import dev.tamp.c.ast.Attribute;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Declared;
import dev.tamp.c.ast.Entity;
import dev.tamp.c.ast.FunctionSymbol;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.lex.Identifier;
import dev.tamp.c.lex.Token;
import dev.tamp.c.source.SourceMap;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.Compatibility;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.TypeNames;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** Enters declarations into scopes, and merges those that name the same entity. */
public final class Declarations {
    private final Sema sema;

    /** The functions of which some declaration asks for an external definition, by C99's rules and by GNU C89's. */
    private final BitSet externalInC99 = new BitSet();

    private final BitSet externalInGnu89 = new BitSet();
    private final BitSet implicit = new BitSet();

    Declarations(Sema sema) {
        this.sema = sema;
    }

    /** Declares a name. {@code defines} says whether an initializer or a body follows. */
    public Declared declare(Specifiers specifiers, Declarator declarator, boolean defines) {
        warnIfImplicitInt(specifiers, declarator);
        if (specifiers.storage() == Specifiers.Storage.TYPEDEF) {
            return typedef(declarator, sema.typeBuilder.typeName(specifiers, declarator));
        }
        QualifiedType type = sema.typeBuilder.declaredType(specifiers, declarator);
        Attributes attributes = specifiers.attributes().with(declarator.attributes());
        Entity entity = type.type() instanceof FunctionType signature
                ? function(specifiers, declarator, signature, defines)
                : variable(specifiers, declarator, type, defines);
        entity.addAttributes(attributes);
        String visibility = sema.pragmas.visibility();
        if (visibility != null
                && entity.linkage() == Entity.Linkage.EXTERNAL
                && !entity.has(AttributeKind.VISIBILITY)) {
            entity.addAttributes(Attributes.NONE.with(
                    Attribute.ofText(AttributeKind.VISIBILITY, visibility, declarator.location())));
        }
        if (entity instanceof FunctionSymbol function && sema.scopes.atFileScope()) {
            noteInlining(function, specifiers, defines);
        }
        return entity;
    }

    private void warnIfImplicitInt(Specifiers specifiers, Declarator declarator) {
        if (specifiers.has(Specifiers.Flag.IMPLICIT_INT) && sema.atLeast(Standard.Edition.C99)) {
            sema.warn(Warning.IMPLICIT_INT, declarator.location(), "type defaults to 'int' in this declaration");
        }
    }

    private Declared typedef(Declarator declarator, QualifiedType type) {
        Identifier name = declarator.requiredName();
        Declared typedef = new Declared.Typedef(type.named(name.name()), declarator.location());
        if (sema.scopes.lookupHere(name) instanceof Declared.Typedef previous) {
            if (!Compatibility.compatible(previous.type(), type) && previous.location() != SourceMap.NONE) {
                throw conflictingTypes(declarator, type, previous);
            }
            sema.scopes.declare(name, typedef);
        } else {
            sema.scopes.declareNew(name, typedef);
        }
        return typedef;
    }

    /** Declares a parameter, adjusting an array or function type to a pointer. */
    public Variable parameter(Specifiers specifiers, Declarator declarator) {
        warnIfImplicitInt(specifiers, declarator);
        QualifiedType type = sema.typeBuilder.declaredType(specifiers, declarator);
        if (type.type() instanceof ArrayType array) {
            List<Derivation> derivations = declarator.derivations();
            int qualifiers = !derivations.isEmpty() && derivations.getLast() instanceof Derivation.Array outermost
                    ? outermost.qualifiers()
                    : 0;
            type = new QualifiedType(sema.types.pointerTo(array.element()), qualifiers, 0);
        } else if (type.type() instanceof FunctionType) {
            type = sema.types.pointerTo(type).unqualified();
        } else if (type.type().isVoid()) {
            throw sema.reject(declarator.location(), "'void' must be the only parameter, and unnamed");
        }
        if (specifiers.storage() != Specifiers.Storage.NONE && specifiers.storage() != Specifiers.Storage.REGISTER) {
            sema.error(specifiers.location(), "a parameter cannot have this storage class");
        }
        Variable parameter = local(declarator, type, Variable.Duration.AUTOMATIC);
        parameter.addAttributes(specifiers.attributes().with(declarator.attributes()));
        return parameter;
    }

    Variable local(Declarator declarator, QualifiedType type, Variable.Duration duration) {
        Identifier name = declarator.name();
        Variable variable = sema.entities.variable(
                name == null ? "" : name.name(), type, Entity.Linkage.NONE, duration, declarator.location());
        variable.markDefined();
        if (name != null) {
            if (sema.inFunction()
                    && sema.scopes.lookup(name) instanceof Variable
                    && sema.scopes.lookupHere(name) == null) {
                sema.warn(Warning.SHADOW, declarator.location(), "declaration of '" + name + "' shadows an outer one");
            }
            sema.scopes.declareNew(name, variable);
        }
        return variable;
    }

    private Variable variable(Specifiers specifiers, Declarator declarator, QualifiedType type, boolean initialized) {
        int location = declarator.location();
        boolean isExtern = specifiers.storage() == Specifiers.Storage.EXTERN;
        boolean hasLinkage = isExtern || sema.scopes.atFileScope();
        Variable.Duration duration = duration(specifiers, hasLinkage);
        if (type.type().hasVariableSize() && duration != Variable.Duration.AUTOMATIC) {
            throw sema.reject(location, "storage size of '" + declarator.name() + "' isn't constant");
        }
        if (isExtern && initialized && !sema.scopes.atFileScope()) {
            throw sema.reject(location, "'" + declarator.name() + "' has both 'extern' and an initializer");
        }
        Variable variable =
                hasLinkage ? linkedVariable(specifiers, declarator, type, duration) : local(declarator, type, duration);
        if (initialized && variable.initializer() != null) {
            throw sema.conflict(location, "redefinition of '" + variable.name() + "'", variable.location());
        }
        if (!isExtern || initialized) {
            variable.markDefined();
        }
        if (specifiers.storage() == Specifiers.Storage.REGISTER) {
            variable.markRegister();
        }
        if (specifiers.has(Specifiers.Flag.CONSTEXPR)) {
            variable.markConstant();
        }
        return variable;
    }

    private Variable.Duration duration(Specifiers specifiers, boolean hasLinkage) {
        boolean lasts = hasLinkage || specifiers.storage() == Specifiers.Storage.STATIC;
        if (hasLinkage && specifiers.storage() == Specifiers.Storage.REGISTER) {
            throw sema.reject(specifiers.location(), "global register variables are not supported");
        }
        if (!specifiers.has(Specifiers.Flag.THREAD_LOCAL)) {
            return lasts ? Variable.Duration.STATIC : Variable.Duration.AUTOMATIC;
        }
        if (!lasts) {
            throw sema.reject(specifiers.location(), "a thread-local variable in a block must be static or extern");
        }
        return Variable.Duration.THREAD;
    }

    private Variable linkedVariable(
            Specifiers specifiers, Declarator declarator, QualifiedType type, Variable.Duration duration) {
        Identifier name = declarator.requiredName();
        boolean internal =
                specifiers.storage() == Specifiers.Storage.STATIC || specifiers.has(Specifiers.Flag.CONSTEXPR);
        Entity previous = sema.entities.linked(name.name());
        if (previous == null) {
            Entity.Linkage linkage = internal ? Entity.Linkage.INTERNAL : Entity.Linkage.EXTERNAL;
            return bind(
                    declarator, sema.entities.variable(name.name(), type, linkage, duration, declarator.location()));
        }
        if (!(previous instanceof Variable variable)
                || variable.duration() != duration
                || !Compatibility.compatible(variable.type(), type)) {
            throw conflictingTypes(declarator, type, previous);
        }
        if (specifiers.storage() != Specifiers.Storage.EXTERN) {
            checkLinkage(declarator, previous, internal);
        }
        variable.setType(Compatibility.composite(variable.type(), type));
        return bind(declarator, variable);
    }

    private FunctionSymbol function(Specifiers specifiers, Declarator declarator, FunctionType type, boolean defines) {
        String name = declarator.requiredName().name();
        int location = declarator.location();
        boolean internal = specifiers.storage() == Specifiers.Storage.STATIC;
        if ((internal && !sema.scopes.atFileScope()) || specifiers.storage() == Specifiers.Storage.REGISTER) {
            throw sema.reject(location, "invalid storage class for function '" + name + "'");
        }
        Entity previous = sema.entities.linked(name);
        if (defines
                && !internal
                && !name.equals("main")
                && !specifiers.has(Specifiers.Flag.INLINE)
                && previous == null) {
            sema.warn(Warning.MISSING_PROTOTYPES, location, "no previous prototype for '" + name + "'");
        }
        if (previous == null
                || (internal && previous instanceof FunctionSymbol old && old.isInlineOnly() && old.body() != null)) {
            Entity.Linkage linkage = internal ? Entity.Linkage.INTERNAL : Entity.Linkage.EXTERNAL;
            FunctionSymbol created = sema.entities.function(name, type, linkage, location);
            if (previous == null) {
                return bind(declarator, sema.library.withKnownAttributes(created));
            }
            sema.scopes.declare(declarator.requiredName(), created);
            return created;
        }
        if (!(previous instanceof FunctionSymbol function)) {
            throw conflictingTypes(declarator, type.unqualified(), previous);
        }
        merge(function, declarator, type, defines);
        if (internal) {
            checkLinkage(declarator, function, true);
        }
        return bind(declarator, function);
    }

    /** An old-style definition may follow any prototype; its parameters are checked against that later. */
    private void merge(FunctionSymbol function, Declarator declarator, FunctionType type, boolean defines) {
        FunctionType known = function.signature();
        boolean wasImplicit = implicit.get(function.id());
        implicit.clear(function.id());
        if (Compatibility.compatible(known, type)) {
            function.setType(Compatibility.composite(known, type).unqualified());
        } else if (wasImplicit
                && (type.result().isVoid()
                        || Compatibility.compatible(known.result(), type.result())
                        || LibraryTable.find(function.name()) != null)) {
            sema.warn(Warning.GENERAL, declarator.location(), "conflicting types for '" + function.name() + "'");
            function.setType(type.unqualified());
        } else if (!defines || type.hasPrototype() || !Compatibility.compatible(known.result(), type.result())) {
            throw conflictingTypes(declarator, type.unqualified(), function);
        }
    }

    /** Declares a function that is called without a declaration. */
    FunctionSymbol implicitFunction(Token name) {
        FunctionSymbol function;
        if (sema.entities.linked(name.text()) instanceof FunctionSymbol known) {
            function = known;
        } else {
            FunctionType type = sema.library.signature(name.text());
            function = sema.entities.function(
                    name.text(),
                    type != null && sema.library.isEnabled(name.text())
                            ? type
                            : FunctionType.withoutPrototype(sema.types.signedInt()),
                    Entity.Linkage.EXTERNAL,
                    name.location());
            implicit.set(sema.library.withKnownAttributes(function).id());
        }
        sema.scopes.declare(name.identifier(), function);
        return function;
    }

    private void noteInlining(FunctionSymbol function, Specifiers specifiers, boolean defines) {
        boolean inline = specifiers.has(Specifiers.Flag.INLINE);
        boolean isExtern = specifiers.storage() == Specifiers.Storage.EXTERN;
        boolean gnuRules = sema.options.has(COptions.Flag.GNU89_INLINE) || function.has(AttributeKind.GNU_INLINE);
        if (defines && function.body() != null && !(gnuRules && function.isInlineOnly())) {
            throw sema.conflict(
                    specifiers.location(), "redefinition of '" + function.name() + "'", function.location());
        }
        if (inline) {
            function.markInline();
        }
        if (!inline || isExtern) {
            externalInC99.set(function.id());
        }
        if (inline ? !isExtern : defines) {
            externalInGnu89.set(function.id());
        }
        function.setInlineOnly(function.linkage() == Entity.Linkage.EXTERNAL
                && !(gnuRules ? externalInGnu89 : externalInC99).get(function.id()));
    }

    private <E extends Entity> E bind(Declarator declarator, E entity) {
        Identifier name = declarator.requiredName();
        Declared here = sema.scopes.lookupHere(name);
        if (here == null) {
            sema.scopes.declare(name, entity);
        } else if (!here.equals(entity)) {
            throw sema.conflict(declarator.location(), "redeclaration of '" + name + "'", here.location());
        }
        return entity;
    }

    private void checkLinkage(Declarator declarator, Entity previous, boolean internal) {
        if (internal != (previous.linkage() == Entity.Linkage.INTERNAL)) {
            String order = internal
                    ? "static declaration of '%s' follows a non-static one"
                    : "non-static declaration of '%s' follows a static one";
            throw sema.conflict(
                    declarator.location(), String.format(Locale.ROOT, order, previous.name()), previous.location());
        }
    }

    private Rejection conflictingTypes(Declarator declarator, QualifiedType type, Declared previous) {
        String message = "conflicting types for '" + declarator.name() + "'; have " + TypeNames.quoted(type);
        return sema.conflict(declarator.location(), message, previous.location());
    }
}
