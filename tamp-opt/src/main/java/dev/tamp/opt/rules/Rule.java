package dev.tamp.opt.rules;

import java.util.List;

/** A rewrite with its operands in one order; {@link RuleParser} derives the others. */
record Rule(String text, Term.Operation pattern, Term result, List<Term> conditions) {}
