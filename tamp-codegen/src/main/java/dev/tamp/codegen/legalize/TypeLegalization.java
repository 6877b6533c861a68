package dev.tamp.codegen.legalize;

import static dev.tamp.ir.Opcode.ASM;
import static dev.tamp.ir.Opcode.BITCAST;

import dev.tamp.codegen.rewrite.Rewrites;
import dev.tamp.ir.Block;
import dev.tamp.ir.Function;
import dev.tamp.ir.InlineAsm;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Leaves only operations that the target has, on types that its registers hold.
 *
 * <p>Expansion comes first, so floats without registers are only moved about and can simply be renamed to integers.
 * Then wide integers are halved, and the operations on their halves expanded in turn.
 */
final class TypeLegalization {
    private final Code code;
    private final Function function;
    private final Legality legality;
    private final OperationExpansion expansion;

    TypeLegalization(Code code, Legality legality, boolean favorsSize) {
        this.expansion = new OperationExpansion(code, legality, favorsSize);
        this.code = code;
        this.function = code.function();
        this.legality = legality;
    }

    boolean run() {
        boolean changed = expansion.run();
        Set<Type> homeless = typesWithoutRegisters();
        if (homeless.isEmpty()) {
            return changed;
        }
        if (!EnumSet.of(Type.I64, Type.I128).containsAll(homeless)) {
            soften();
        }
        function.removeUnreachableBlocks();
        for (Type wide : List.of(Type.I128, Type.I64)) {
            if (typesWithoutRegisters().contains(wide)) {
                new IntegerSplitting(code, wide).run();
                expansion.run();
            }
        }
        return true;
    }

    private Set<Type> typesWithoutRegisters() {
        Set<Type> types = EnumSet.noneOf(Type.class);
        for (Value floating : function.floatingValues()) {
            types.add(floating.type());
        }
        for (Block block : function.blocks()) {
            for (Value parameter : block.parameters()) {
                types.add(parameter.type());
            }
            for (Value instruction : block) {
                types.add(instruction.type());
            }
        }
        types.removeIf(type -> type == Type.VOID || code.abilities().holds(type));
        return types;
    }

    private void soften() {
        Rewrites.replaceFloating(function, this::softened);
        List<Value> casts = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Value parameter : block.parameters()) {
                parameter.setType(legality.carrier(parameter.type()));
            }
            for (Value instruction : block) {
                instruction.setType(legality.carrier(instruction.type()));
                if (instruction.is(BITCAST)) {
                    casts.add(instruction);
                } else if (instruction.is(ASM)) {
                    instruction.setDetail(softened(instruction.inlineAsm()));
                }
            }
        }
        for (Value cast : casts) {
            if (cast.type() == cast.operand(0).type()) {
                cast.replaceWith(cast.operand(0));
            }
        }
    }

    private Value softened(Value floating) {
        Type carrier = legality.carrier(floating.type());
        if (carrier == floating.type()) {
            return floating;
        }
        return floating.isConstant()
                ? function.constant(
                        Evaluator.convert(BITCAST, carrier, floating.constant()).value())
                : function.undefined(carrier);
    }

    private InlineAsm softened(InlineAsm asm) {
        List<InlineAsm.Operand> operands = new ArrayList<>();
        for (InlineAsm.Operand operand : asm.operands()) {
            operands.add(new InlineAsm.Operand(operand.role(), operand.constraint(), legality.carrier(operand.type())));
        }
        return new InlineAsm(asm.template(), operands, asm.clobbers(), asm.isBasic());
    }
}
