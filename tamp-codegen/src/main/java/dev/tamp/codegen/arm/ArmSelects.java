package dev.tamp.codegen.arm;

import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Condition;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.select.Selection;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Turns selects into conditional instructions. Neighbours with the same condition share its test and an IT block. */
final class ArmSelects {
    private static final int LONGEST_GROUP = 4;

    /**
     * A select that starts from one of its values, and overwrites it with the other under the condition.
     *
     * @param keptRegister {@link Register#NONE} if that value is a constant
     */
    private record Plan(Value select, boolean keepsTrue, int keptRegister, MachineInstruction overwrite) {}

    private final Selection selection;
    private final ArmOperands operands;
    private final ArmIntegerRules integers;
    private final ArmConditions conditions;
    private final BitSet selected = new BitSet();

    ArmSelects(Selection selection, ArmOperands operands, ArmIntegerRules integers, ArmConditions conditions) {
        this.selection = selection;
        this.operands = operands;
        this.integers = integers;
        this.conditions = conditions;
    }

    void select(Value last) {
        if (selected.get(last.id())) {
            return;
        }
        List<Plan> group = new ArrayList<>();
        for (Value select = last; select != null && joins(select, last, group); select = select.previous()) {
            group.addFirst(plan(select));
            selected.set(select.id());
        }
        Condition holds = conditions.test(last.operand(0));
        group.forEach(this::keep);
        for (Plan plan : group) {
            selection.emit(Twins.when(plan.keepsTrue() ? holds.negated() : holds, plan.overwrite()));
        }
    }

    private boolean joins(Value select, Value last, List<Plan> group) {
        for (Plan later : group) {
            if (later.select().operand(1) == select || later.select().operand(2) == select) {
                return false;
            }
        }
        return group.size() < LONGEST_GROUP
                && select.is(Opcode.SELECT)
                && select.operand(0) == last.operand(0)
                && selection.isDemanded(select);
    }

    private Plan plan(Value select) {
        Value ifTrue = select.operand(1);
        Value ifFalse = select.operand(2);
        boolean keepsTrue = isComputedInPlace(ifTrue) == isComputedInPlace(ifFalse)
                ? selection.ratherOverwrites(ifTrue, ifFalse)
                : isComputedInPlace(ifFalse);
        Value kept = keepsTrue ? ifTrue : ifFalse;
        return new Plan(
                select,
                keepsTrue,
                kept.isConstant() ? Register.NONE : selection.use(kept),
                overwrite(selection.define(select), keepsTrue ? ifFalse : ifTrue));
    }

    /** Copies the kept value, and lets the overwriting read the copy, so that the two can share a register. */
    private void keep(Plan plan) {
        int result = selection.define(plan.select());
        if (plan.keptRegister() == Register.NONE) {
            selection.copy(result, plan.select().operand(plan.keepsTrue() ? 1 : 2));
            return;
        }
        selection.copy(result, plan.keptRegister());
        for (int i = 1; i < plan.overwrite().registerCount(); i++) {
            if (plan.overwrite().register(i) == plan.keptRegister()) {
                plan.overwrite().setRegister(i, result);
            }
        }
    }

    /** Whether one conditional instruction can compute the value, instead of moving it. */
    private boolean isComputedInPlace(Value value) {
        return switch (value.opcode()) {
            case CONST -> value.isIntegerConstant() && Twins.of(operands.constant(value)) != null;
            case ADD, PTRADD, SUB, AND, OR, XOR, SHL, LSHR, ASHR ->
                selection.canFold(value, value.opcode())
                        && value.type() != Type.BOOL
                        && selection.frameSlot(value.operand(0)) == null
                        && !value.operand(1).is(Opcode.ZEXT);
            default -> false;
        };
    }

    private MachineInstruction overwrite(int result, Value value) {
        if (!isComputedInPlace(value)) {
            return selection
                    .function()
                    .machine()
                    .move(Bank.of(value.type()), value.type().size(), result, selection.use(value));
        }
        if (!value.isConstant()) {
            return integers.build(value, result);
        }
        MachineInstruction constant = operands.constant(value);
        constant.setRegister(0, result);
        return constant;
    }
}
