package dev.tamp.opt.rules;

import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;
import java.util.Arrays;
import java.util.List;

/** Rules, indexed by the opcodes of an instruction and of its first operand. Earlier rules win. */
final class RuleSet {
    private static final int OPCODES = Opcode.values().length;
    private static final Rule[] NONE = {};

    private final Rule[][] candidates = new Rule[OPCODES * OPCODES][];

    RuleSet(List<Rule> rules) {
        Arrays.fill(candidates, NONE);
        for (Rule rule : rules) {
            int row = rule.pattern().opcode().ordinal() * OPCODES;
            Term first = rule.pattern().operands().getFirst();
            if (first instanceof Term.Operation operation) {
                add(row + operation.opcode().ordinal(), rule);
            } else if (first.isFixed()) {
                add(row + Opcode.CONST.ordinal(), rule);
            } else {
                for (int column = 0; column < OPCODES; column++) {
                    add(row + column, rule);
                }
            }
        }
    }

    private void add(int index, Rule rule) {
        Rule[] longer = Arrays.copyOf(candidates[index], candidates[index].length + 1);
        longer[longer.length - 1] = rule;
        candidates[index] = longer;
    }

    Rule[] candidatesFor(Value instruction) {
        return candidates[
                instruction.opcode().ordinal() * OPCODES
                        + instruction.operand(0).opcode().ordinal()];
    }
}
