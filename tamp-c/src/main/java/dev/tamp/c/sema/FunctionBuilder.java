package dev.tamp.c.sema;

import dev.tamp.c.ast.Attributes;
import dev.tamp.c.ast.Expr;
import dev.tamp.c.ast.FunctionSymbol;
import dev.tamp.c.ast.Stmt;
import dev.tamp.c.ast.Variable;
import dev.tamp.c.lex.Token;
import dev.tamp.c.source.Warning;
import dev.tamp.c.type.CType;
import dev.tamp.c.type.Compatibility;
import dev.tamp.c.type.FunctionType;
import dev.tamp.c.type.TypeNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One function definition, from its declarator to its closing brace. */
public final class FunctionBuilder {
    private final Sema sema;
    private final FunctionSymbol symbol;
    private final Derivation.Function declared;
    private final Jumps jumps;
    private final int location;
    private final List<Variable> parameters = new ArrayList<>();
    private final List<CType> passedTypes = new ArrayList<>();
    private final List<Stmt> prologue = new ArrayList<>();

    /** Declares the function and enters the scope of its parameters. */
    public FunctionBuilder(Sema sema, Specifiers specifiers, Declarator declarator, Derivation.Function declared) {
        this.sema = sema;
        this.declared = declared;
        this.location = declarator.location();
        if (!(sema.declarations.declare(specifiers, declarator, true) instanceof FunctionSymbol function)) {
            throw sema.reject(location, "a function definition cannot be a typedef");
        }
        this.symbol = function;
        this.jumps = new Jumps(sema, function);
        sema.scopes.resume(declared.scope());
    }

    FunctionSymbol symbol() {
        return symbol;
    }

    public Jumps jumps() {
        return jumps;
    }

    public void declareOldStyleParameter(Specifiers specifiers, Declarator declarator) {
        if (declared.names().stream().noneMatch(name -> name.identifier().equals(declarator.name()))) {
            sema.error(declarator.location(), "there is no parameter named '" + declarator.name() + "'");
        }
        sema.declarations.parameter(specifiers, declarator);
    }

    /** Starts the body; {@code oldStyleLengths} are the array lengths in the old-style parameter declarations. */
    public void begin(List<Expr> oldStyleLengths) {
        parameters.addAll(declared.parameters());
        for (Token name : declared.names()) {
            parameters.add(oldStyleParameter(name));
        }
        if (!declared.hasPrototype()) {
            sema.warn(Warning.OLD_STYLE_DEFINITION, location, "old-style function definition");
        }
        FunctionType signature = symbol.signature();
        if (!signature.result().isVoid() && !signature.result().isComplete()) {
            throw sema.reject(location, "the return type is incomplete");
        }
        if (signature.hasPrototype() && signature.parameters().size() != parameters.size()) {
            throw sema.conflict(location, "the number of parameters does not match the prototype", symbol.location());
        }
        for (int i = 0; i < parameters.size(); i++) {
            passedTypes.add(passedType(
                    parameters.get(i),
                    signature.hasPrototype() ? signature.parameters().get(i) : null));
        }
        sema.calls.checkPassable(signature.result(), location);
        passedTypes.forEach(type -> sema.calls.checkPassable(type, location));
        declared.lengths().forEach(length -> prologue.add(new Stmt.Evaluate(length)));
        oldStyleLengths.forEach(length -> prologue.add(new Stmt.Evaluate(length)));
        sema.enterFunction(this);
    }

    private Variable oldStyleParameter(Token name) {
        if (sema.scopes.lookupHere(name.identifier()) instanceof Variable parameter) {
            return parameter;
        }
        Declarator declarator = new Declarator(name.identifier(), List.of(), Attributes.NONE, name.location());
        return sema.declarations.local(declarator, sema.types.signedInt().unqualified(), Variable.Duration.AUTOMATIC);
    }

    private CType passedType(Variable parameter, @Nullable CType prototype) {
        CType type = parameter.type().type();
        if (!type.isComplete()) {
            throw sema.reject(parameter.location(), "the parameter has incomplete type " + TypeNames.quoted(type));
        }
        if (declared.hasPrototype() || (prototype != null && Compatibility.compatible(prototype, type))) {
            return type;
        }
        CType promoted = sema.conversions.argumentType(type);
        if (prototype != null && !Compatibility.compatible(prototype, promoted)) {
            throw sema.reject(
                    parameter.location(), "parameter '" + parameter.name() + "' does not match the prototype");
        }
        return promoted;
    }

    public void finish(Stmt.Block block) {
        jumps.finish();
        for (Variable parameter : parameters) {
            sema.entities.warnIfUnused(parameter, Warning.UNUSED_PARAMETER, "parameter");
            parameter.markReferenced();
        }
        sema.scopes.leave();
        prologue.add(block);

        Stmt.Block whole = new Stmt.Block(prologue, null, null, block.end());
        symbol.setBody(new FunctionSymbol.Body(
                parameters, passedTypes, whole, jumps.targetCount(), jumps.addressTaken(), location));
    }
}
