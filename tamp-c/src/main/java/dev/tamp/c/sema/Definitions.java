package dev.tamp.c.sema;

import dev.tamp.c.ast.Attribute;
import dev.tamp.c.ast.AttributeKind;
import dev.tamp.c.ast.Entity;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.FunctionSymbol;
import dev.tamp.c.ast.Initializer;
import dev.tamp.c.ast.Place;
import dev.tamp.c.ast.Stmt;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.type.PointerType;
import dev.tamp.ir.Access;
import dev.tamp.ir.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives declared variables their storage, initial values and cleanups. */
public final class Definitions {
    private final Sema sema;

    Definitions(Sema sema) {
        this.sema = sema;
    }

    /** Ends a variable's declaration, adding to {@code effects} what happens when control reaches it. */
    public void define(Variable variable, @Nullable Initializer initializer, List<Stmt> effects) {
        int location = variable.location();
        if (initializer != null) {
            variable.setType(initializer.type());
            variable.setInitializer(initializer);
        }
        if (variable.linkage() == Entity.Linkage.NONE && !variable.type().type().isComplete()) {
            throw sema.reject(location, "storage size of '" + variable.name() + "' isn't known");
        }
        if (variable.linkage() == Entity.Linkage.NONE) {
            effects.add(new Stmt.Declare(variable));
        }
        if (!variable.isAutomatic()) {
            return;
        }
        Jumps jumps = sema.function(location).jumps();
        if (variable.type().type().hasVariableSize()) {
            allocate(variable, initializer != null, jumps, effects);
        } else if (initializer != null) {
            effects.add(new Stmt.Initialize(variable, initializer));
        }
        Attribute cleanup = variable.attributes().get(AttributeKind.CLEANUP);
        if (cleanup != null) {
            jumps.push(cleanupCall(variable, cleanup), null);
        }
    }

    private void allocate(Variable array, boolean zeroed, Jumps jumps, List<Stmt> effects) {
        int location = array.location();
        Operations operations = sema.operations;
        PointerType pointer = sema.types.pointerTo(array.type());
        Place savedStack = Place.Named.of(sema.entities.hidden(pointer.unqualified(), location), location);
        Variable storage = sema.entities.hidden(pointer.unqualified(), location);
        Expr size = sema.sizes.bytes(array.type().type(), location);
        Expr address = sema.builtins.allocateOnStack(size, array.alignment(), pointer);
        effects.add(new Stmt.Evaluate(operations.store(
                savedStack, new Expr.Intrinsic(Opcode.STACK_SAVE, null, List.of(), pointer, location))));
        Expr allocated = operations.store(Place.Named.of(storage, location), address);
        if (zeroed) {
            Expr zero = Expr.Literal.of(0, sema.types.plainChar(), location);
            allocated = operations.effect(Opcode.MEMSET, Access.aligned(1), List.of(allocated, zero, size), location);
        }
        effects.add(new Stmt.Evaluate(allocated));
        array.setIndirection(storage);
        Expr release =
                operations.effect(Opcode.STACK_RESTORE, null, List.of(sema.conversions.value(savedStack)), location);
        jumps.push(release, "the scope of a variable length array");
    }

    private Expr cleanupCall(Variable variable, Attribute cleanup) {
        int location = cleanup.location();
        if (!(sema.scopes.lookup(sema.identifiers.intern(cleanup.text())) instanceof FunctionSymbol function)) {
            throw sema.reject(location, "the cleanup '" + cleanup.text() + "' is not a function");
        }
        Expr address = sema.places.addressOf(sema.names.place(variable, location), location);
        return sema.calls.call(sema.names.place(function, location), List.of(address));
    }

    public Place compoundLiteral(Initializer initializer, boolean isStatic, int location) {
        if (initializer.type().type().hasVariableSize()) {
            throw sema.reject(location, "a compound literal cannot have a variable size");
        }
        if (!isStatic) {
            return new Place.CompoundLiteral(sema.entities.hidden(initializer.type(), location), initializer, location);
        }
        Variable variable =
                sema.entities.variable("", initializer.type(), Entity.Linkage.NONE, Variable.Duration.STATIC, location);
        variable.setInitializer(initializer);
        variable.markDefined();
        variable.markConstant();
        return Place.Named.of(variable, location);
    }
}
