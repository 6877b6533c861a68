package dev.tamp.opt.rules;

import dev.tamp.ir.Opcode;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A rewrite with its operands in one order; {@link RuleParser} derives the others. */
record Rule(String text, Term.Operation pattern, Term result, List<Term> conditions) {
    private static final Set<Opcode> EVERYWHERE = Collections.unmodifiableSet(
            EnumSet.of(Opcode.ADD, Opcode.SUB, Opcode.AND, Opcode.OR, Opcode.XOR, Opcode.PTRADD));

    /** Whether a target that can do what the rule matches can also do what it builds. */
    boolean keepsCodeLegal() {
        Set<Opcode> built = result.opcodes();
        Set<Opcode> matched = pattern.opcodes();
        if (built.isEmpty()) {
            return true;
        }
        if (built.stream().anyMatch(Rule::changesTypes) || matched.stream().anyMatch(Rule::changesTypes)) {
            return false;
        }
        built.removeAll(matched);
        built.removeAll(EVERYWHERE);
        return built.isEmpty();
    }

    private static boolean changesTypes(Opcode opcode) {
        return opcode == Opcode.SELECT || opcode.kind() == Opcode.Kind.CONVERSION;
    }
}
