package dev.tamp.opt.loop;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Loop;
import dev.tamp.opt.analysis.Uses;
import dev.tamp.opt.edit.Branches;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Gives a 32-bit variable that a loop counts with and indexes by the width of an address, so that no round extends it.
 * Since its additions do not wrap, the wide variable always equals the extended narrow one.
 */
public final class WidenInductions {
    public static final Pass<Function> PASS = Pass.optimization(
                    "widen-counters", "Makes the counters that loops index by as wide as addresses")
            .obligation("No addition to the counter wraps, by its flag or by the loop's test.")
            .applies(Applicability.FROM_O2.on(Triple.X86_64, Triple.AARCH64, Triple.RISCV64))
            .requires(Analyses.LOOPS, Analyses.USES)
            .follows("loop-rotate", "the test at the end bounds an unsigned counter")
            .runs(WidenInductions::run);

    private static final int LARGEST_FAMILY = 12;

    private final Loop loop;
    private final Uses uses;
    private final Builder builder;
    private final Opcode extension;
    private final Flag promise;
    /** The counter and the values through which it comes round again. */
    private final List<Value> family = new ArrayList<>();

    private final Map<Value, Value> wide = new HashMap<>();

    private WidenInductions(Loop loop, Uses uses, boolean signed) {
        this.loop = loop;
        this.uses = uses;
        builder = new Builder(loop.header().function());
        extension = signed ? Opcode.SEXT : Opcode.ZEXT;
        promise = signed ? Flag.NO_SIGNED_WRAP : Flag.NO_UNSIGNED_WRAP;
    }

    private static boolean run(Function function, PassContext context) {
        if (context.get(Analyses.LOOPS).outerFirst().isEmpty()) {
            return false;
        }
        boolean changed = Preheaders.ensure(context);
        Uses uses = context.get(Analyses.USES);
        List<Loop> loops = context.get(Analyses.LOOPS).innerFirst();
        for (Loop loop : loops) {
            changed |= markUnsignedCounter(loop);
            for (Value parameter : List.copyOf(loop.header().parameters())) {
                if (parameter.type() == Type.I32 && !parameter.isReplaced()) {
                    changed |= new WidenInductions(loop, uses, true).widen(parameter)
                            || new WidenInductions(loop, uses, false).widen(parameter);
                }
            }
        }
        for (Block block : function.blocks()) {
            block.removeParameters(Value::isReplaced);
        }
        return changed;
    }

    /** A counter that goes on only while it is below something never reaches the greatest value. */
    private static boolean markUnsignedCounter(Loop loop) {
        CountedLoop counted = CountedLoop.of(loop);
        if (counted == null || counted.comparison() != Opcode.ULT) {
            return false;
        }
        Induction counter = counted.counter();
        boolean neverWraps = counter.next().is(Opcode.ADD)
                && counter.step().isConstant(1)
                && counter.start().isIntegerConstant()
                && !counter.start().isConstant(-1);
        if (neverWraps) {
            counter.next().with(Flag.NO_UNSIGNED_WRAP);
        }
        return neverWraps;
    }

    private boolean widen(Value counter) {
        family.add(counter);
        for (Edge edge : loop.backEdges()) {
            if (!gather(Branches.onEdge(counter, edge))) {
                return false;
            }
        }
        if (family.stream().noneMatch(member -> isExtended(member, true))) {
            return false;
        }
        for (Value member : family) {
            widened(member);
        }
        for (Value member : family) {
            for (int use = uses.first(member); use < uses.end(member); use++) {
                widenUser(uses.user(use));
            }
        }
        for (Value member : family) {
            builder.before(
                    member.is(Opcode.PARAMETER)
                            ? Objects.requireNonNull(member.block().first())
                            : member);
            member.replaceWith(builder.convert(Opcode.TRUNC, Type.I32, widened(member)));
        }
        return true;
    }

    private boolean gather(Value value) {
        if (family.contains(value)) {
            return true;
        }
        if (loop.isInvariant(value) || family.size() == LARGEST_FAMILY) {
            return false;
        }
        family.add(value);
        if (!value.is(Opcode.PARAMETER)) {
            return isExactSum(value) && gather(value.operand(0));
        }
        return value.block() != loop.header()
                && value.block().predecessors().stream().allMatch(edge -> gather(Branches.onEdge(value, edge)));
    }

    private boolean isExactSum(Value value) {
        return (value.is(Opcode.ADD) || value.is(Opcode.SUB)) && value.has(promise);
    }

    private boolean isInLoop(Value user) {
        return user.isPlaced() && loop.contains(user.block());
    }

    private boolean isExtended(Value value, boolean orItsSums) {
        for (int use = uses.first(value); use < uses.end(value); use++) {
            Value user = uses.user(use);
            if (isInLoop(user) && (isExtension(user) || (orItsSums && isCheapSum(user) && isExtended(user, false)))) {
                return true;
            }
        }
        return false;
    }

    private boolean isExtension(Value user) {
        return user.is(extension) && user.type() == Type.I64;
    }

    private boolean isCheapSum(Value user) {
        return isExactSum(user) && hasCheapOperands(user);
    }

    private boolean hasCheapOperands(Value user) {
        return isCheapToWiden(user.operand(0)) && isCheapToWiden(user.operand(1));
    }

    private boolean isCheapToWiden(Value value) {
        return loop.isInvariant(value) || family.contains(value);
    }

    private void widenUser(Value user) {
        if (!isInLoop(user) || user.is(Opcode.PARAMETER) || family.contains(user)) {
            return;
        }
        if (isExtension(user)) {
            user.replaceWith(widened(user.operand(0)));
        } else if (isCheapSum(user)) {
            for (int use = uses.first(user); use < uses.end(user); use++) {
                if (uses.user(use).isPlaced() && isExtension(uses.user(use))) {
                    uses.user(use).replaceWith(widened(user));
                }
            }
        } else if (user.opcode().kind() == Opcode.Kind.INTEGER_COMPARE
                && user.operand(0).type() == Type.I32
                && (extension == Opcode.SEXT || !user.opcode().isSignedComparison())
                && hasCheapOperands(user)) {
            user.rewrite(user.opcode(), null, widened(user.operand(0)), widened(user.operand(1)));
        }
    }

    /** The wide twin of a member of the family, of a sum of such, or of an invariant. */
    private Value widened(Value narrow) {
        Value twin = wide.get(narrow);
        if (twin != null) {
            return twin;
        }
        if (loop.isInvariant(narrow)) {
            twin = builder.before(Preheaders.of(loop).terminator()).convert(extension, Type.I64, narrow);
        } else if (narrow.is(Opcode.PARAMETER)) {
            return widenedParameter(narrow);
        } else {
            Value left = widened(narrow.operand(0));
            Value right = isCheapToWiden(narrow.operand(1))
                    ? widened(narrow.operand(1))
                    : builder.before(narrow).convert(extension, Type.I64, narrow.operand(1));
            twin = wide.get(narrow);
            twin = twin != null
                    ? twin
                    : builder.before(narrow)
                            .binary(narrow.opcode(), left, right)
                            .with(promise);
        }
        wide.put(narrow, twin);
        return twin;
    }

    private Value widenedParameter(Value narrow) {
        Value twin = narrow.block().addParameter(Type.I64);
        wide.put(narrow, twin);
        List<Edge> edges = narrow.block().predecessors();
        edges.forEach(edge -> edge.addArgument(twin));
        edges.forEach(edge -> edge.setArgument((int) twin.immediate(), widened(Branches.onEdge(narrow, edge))));
        return twin;
    }
}
