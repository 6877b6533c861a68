package dev.tamp.opt.rules;

import dev.tamp.ir.Constant;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.eval.Evaluator;
import dev.tamp.ir.eval.Outcome;
import dev.tamp.opt.analysis.KnownBits;
import dev.tamp.opt.analysis.Range;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values that one rule's variables stand for, and what its terms mean for them. */
final class Match {
    private final Rewriter rewriter;
    private final @Nullable Value[] bound = new Value[RuleParser.VARIABLE_COUNT];

    Match(Rewriter rewriter) {
        this.rewriter = rewriter;
    }

    /** Whether the rule applies. If so, {@link #build} may follow. */
    boolean attempt(Rule rule, Value instruction) {
        Arrays.fill(bound, null);
        if (!matches(rule.pattern(), instruction)) {
            return false;
        }
        for (Term condition : rule.conditions()) {
            Constant truth = evaluate(condition, Type.BOOL);
            if (truth == null || truth.isZero()) {
                return false;
            }
        }
        return true;
    }

    private boolean matches(Term term, Value value) {
        if (term instanceof Term.Operation operation) {
            if (!value.is(operation.opcode()) || (operation.flag() != null && !value.has(operation.flag()))) {
                return false;
            }
            // The right operand is the cheaper test.
            for (int i = value.operandCount() - 1; i >= 0; i--) {
                if (!matches(operation.operands().get(i), value.operand(i))) {
                    return false;
                }
            }
            if (operation.name() >= 0) {
                bound[operation.name()] = value;
            }
            return !operation.isOnlyUse() || rewriter.isUsedOnce(value);
        }
        if (term instanceof Term.Variable variable) {
            Value earlier = bound[variable.index()];
            bound[variable.index()] = value;
            return earlier != null ? earlier == value : !variable.isConstant() || value.isIntegerConstant();
        }
        return value.isIntegerConstant()
                && value.isConstant(((Term.Literal) term).value().applyAsLong(value.type()));
    }

    private Value valueOf(Term variable) {
        return Objects.requireNonNull(bound[((Term.Variable) variable).index()]);
    }

    Value build(Term term, Type place) {
        Type type = typeOf(term, place);
        Constant constant = term.isFixed() ? evaluate(term, type) : null;
        if (constant != null) {
            return rewriter.constant(constant);
        }
        if (!(term instanceof Term.Operation operation)) {
            return valueOf(term).resolved();
        }
        Value[] operands = new Value[operation.operands().size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = build(operation.operands().get(i), operandType(operation, i, type));
        }
        Opcode opcode = adapt(operation.opcode(), operands[0].type(), type);
        return opcode == null ? operands[0] : rewriter.make(opcode, type, operation.flag(), operands);
    }

    /** The conversion that does the job between these types, or null if none is needed. */
    private static @Nullable Opcode adapt(Opcode opcode, Type from, Type to) {
        if (opcode.kind() != Opcode.Kind.CONVERSION) {
            return opcode;
        }
        boolean extend = opcode == Opcode.ZEXT || opcode == Opcode.SEXT;
        return from == to ? null : extend && to.bits() < from.bits() ? Opcode.TRUNC : opcode;
    }

    private Type typeOf(Term term, Type place) {
        return Objects.requireNonNullElse(ownType(term), place);
    }

    /** The type that a term has wherever it stands, if there is one. */
    private @Nullable Type ownType(Term term) {
        return switch (term) {
            case Term.Variable _ -> valueOf(term).type();
            case Term.Literal _ -> null;
            case Term.Question question ->
                question.query() == Term.Query.ZEROS
                        ? ownType(question.operands().getFirst())
                        : question.query().isCondition() ? Type.BOOL : null;
            case Term.Operation operation ->
                switch (operation.opcode().kind()) {
                    case INTEGER_COMPARE, FLOAT_COMPARE, OVERFLOW_CHECK -> Type.BOOL;
                    case CONVERSION ->
                        operation.name() < 0
                                ? null
                                : Objects.requireNonNull(bound[operation.name()])
                                        .type();
                    default -> commonType(operation);
                };
        };
    }

    private @Nullable Type commonType(Term.Operation operation) {
        Type type = null;
        for (int i = operation.opcode() == Opcode.SELECT ? 1 : 0;
                type == null && i < operation.operands().size();
                i++) {
            type = ownType(operation.operands().get(i));
        }
        return type;
    }

    private Type operandType(Term.Operation operation, int index, Type result) {
        return operation.opcode() == Opcode.SELECT && index == 0
                ? Type.BOOL
                : Objects.requireNonNullElse(
                        commonType(operation), operation.opcode().isComparison() ? Type.I64 : result);
    }

    private @Nullable Constant evaluate(Term term, Type place) {
        Type type = typeOf(term, place);
        return switch (term) {
            case Term.Variable _ -> valueOf(term).constant();
            case Term.Literal literal -> Constant.of(type, literal.value().applyAsLong(type));
            case Term.Question question -> answer(question, type);
            case Term.Operation operation -> fold(operation, type);
        };
    }

    private @Nullable Constant fold(Term.Operation operation, Type type) {
        Type operandType = operandType(operation, 1, type);
        Constant left = evaluate(operation.operands().getFirst(), operandType);
        if (left == null) {
            return null;
        }
        Outcome outcome;
        if (operation.operands().size() == 2) {
            Constant right = evaluate(operation.operands().getLast(), operandType);
            if (right == null) {
                return null;
            }
            outcome = Evaluator.binary(operation.opcode(), left, right);
        } else if (operation.opcode().kind() == Opcode.Kind.CONVERSION) {
            Opcode opcode = adapt(operation.opcode(), left.type(), type);
            if (opcode == null) {
                return left;
            }
            outcome = Evaluator.convert(opcode, type, left);
        } else {
            outcome = Evaluator.unary(operation.opcode(), left);
        }
        return outcome.canFold() ? outcome.value() : null;
    }

    private @Nullable Constant answer(Term.Question question, Type type) {
        Term operand = question.operands().getFirst();
        if (question.query() == Term.Query.POW2) {
            Constant constant = evaluate(operand, type);
            return constant == null ? null : Constant.of(Long.bitCount(constant.unsigned()) == 1);
        }
        Value value = valueOf(operand);
        KnownBits bits = rewriter.bits();
        return switch (question.query()) {
            case BITS -> Constant.of(type, value.type().bits());
            case MASK ->
                Range.supports(value.type()) ? Constant.of(type, value.type().mask()) : null;
            case SAME ->
                Constant.of(
                        value.type() == valueOf(question.operands().getLast()).type());
            case BOOL -> Constant.of(value.type() == Type.BOOL);
            case WORD -> Constant.of(value.type() == Type.I32 || value.type() == Type.I64);
            case ZEROS -> Range.supports(value.type()) ? Constant.of(type, bits.zeros(value)) : null;
            case SIGNBITS -> Range.supports(value.type()) ? Constant.of(type, bits.signBits(value)) : null;
            default -> Constant.of(bits.isNonNegative(value));
        };
    }
}
