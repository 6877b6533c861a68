package dev.tamp.c.sema;

import dev.tamp.c.ast.Attribute;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Entity;
import dev.tamp.c.ast.FunctionSymbol;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.source.SourceMap;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.ArrayType;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.QualifiedType;
import dev.tamp.c.type.VoidType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes variables and functions, and keeps those that outlive a call. */
final class Entities {
    /** The attributes that give an unreferenced entity a purpose. */
    private static final Set<AttributeKind> KEEPING = Set.of(
            AttributeKind.UNUSED,
            AttributeKind.USED,
            AttributeKind.CLEANUP,
            AttributeKind.CONSTRUCTOR,
            AttributeKind.DESTRUCTOR);

    private final Sema sema;
    private final List<Entity> lasting = new ArrayList<>();
    private final Map<String, Entity> linked = new HashMap<>();
    private int count;

    Entities(Sema sema) {
        this.sema = sema;
    }

    int count() {
        return count;
    }

    /** The entity with linkage that has this name, in whatever scope it was declared. */
    @Nullable
    Entity linked(String name) {
        return linked.get(name);
    }

    Variable variable(
            String name, QualifiedType type, Entity.Linkage linkage, Variable.Duration duration, int location) {
        Variable variable = new Variable(count++, name, type, linkage, duration, location);
        return variable.isAutomatic() ? variable : keep(variable);
    }

    /** An automatic variable that the program cannot name. */
    Variable hidden(QualifiedType type, int location) {
        return variable("", type, Entity.Linkage.NONE, Variable.Duration.AUTOMATIC, location);
    }

    FunctionSymbol function(String name, FunctionType type, Entity.Linkage linkage, int location) {
        return keep(new FunctionSymbol(count++, name, type, linkage, location));
    }

    /** A function that the compiler calls on its own account, whatever the program declares. */
    FunctionSymbol unlistedFunction(String name, FunctionType type) {
        return new FunctionSymbol(count++, name, type, Entity.Linkage.EXTERNAL, SourceMap.NONE);
    }

    private <E extends Entity> E keep(E entity) {
        lasting.add(entity);
        if (entity.linkage() != Entity.Linkage.NONE) {
            linked.put(entity.name(), entity);
        }
        return entity;
    }

    void warnIfUnused(Entity entity, Warning warning, String what) {
        if (!entity.isReferenced()
                && !entity.name().isEmpty()
                && sema.warns(warning, entity.location())
                && Collections.disjoint(
                        KEEPING,
                        entity.attributes().all().stream().map(Attribute::kind).toList())) {
            sema.warn(warning, entity.location(), "unused " + what + " '" + entity.name() + "'");
        }
    }

    /** Applies what only the end of the translation unit settles, and returns the lasting entities. */
    List<Entity> finish() {
        sema.pragmas.annotations().forEach(this::annotate);
        for (Entity entity : lasting) {
            String target = entity.attributes().text(AttributeKind.ALIAS);
            if (target != null && linked.get(target) instanceof Entity aliased) {
                aliased.markReferenced();
            }
        }
        for (Entity entity : lasting) {
            switch (entity) {
                case Variable variable -> finishVariable(variable);
                case FunctionSymbol function -> finishFunction(function);
            }
        }
        return lasting;
    }

    private void annotate(String name, Attributes attributes) {
        Entity entity = linked.get(name);
        String aliased = attributes.text(AttributeKind.ALIAS);
        if (entity == null && aliased != null) {
            FunctionType unknown = FunctionType.withoutPrototype(VoidType.VOID);
            entity = function(
                    name,
                    unknown,
                    Entity.Linkage.EXTERNAL,
                    attributes.all().getFirst().location());
        }
        if (entity != null) {
            entity.addAttributes(attributes);
        }
    }

    private void finishVariable(Variable variable) {
        if (!variable.isDefined()) {
            return;
        }
        if (variable.type().type() instanceof ArrayType array && !array.isComplete()) {
            sema.warn(
                    Warning.GENERAL,
                    variable.location(),
                    "array '" + variable.name() + "' is assumed to have one element");
            variable.setType(variable.type().withType(ArrayType.of(array.element(), 1)));
        } else if (!variable.type().type().isComplete()) {
            sema.error(variable.location(), "storage size of '" + variable.name() + "' isn't known");
        }
        if (variable.linkage() == Entity.Linkage.INTERNAL && !variable.type().has(QualifiedType.CONST)) {
            warnIfUnused(variable, Warning.UNUSED_VARIABLE, "variable");
        }
    }

    private void finishFunction(FunctionSymbol function) {
        if (function.linkage() != Entity.Linkage.INTERNAL) {
            return;
        }
        if (function.isDefined() && !function.isInline()) {
            warnIfUnused(function, Warning.UNUSED_FUNCTION, "function");
        }
        boolean providedOtherwise = function.has(AttributeKind.ALIAS) || function.has(AttributeKind.WEAKREF);
        if (function.body() == null
                && function.isReferenced()
                && !providedOtherwise
                && !sema.diagnostics().hasErrors()) {
            sema.warn(Warning.GENERAL, function.location(), "'" + function.name() + "' is used but never defined");
        }
    }
}
