package dev.tamp.opt.loop;

import dev.tamp.ir.Access;
import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.opt.analysis.Analyses;
import dev.tamp.opt.analysis.Loop;
import dev.tamp.opt.analysis.Uses;
import dev.tamp.opt.manager.Applicability;
import dev.tamp.opt.manager.Pass;
import dev.tamp.opt.manager.PassContext;
import dev.tamp.opt.manager.Variant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Removes a counted loop of one block that does nothing but count, or replaces it with a fill or a copy if that is all
 * it does. Its counters get their final values by multiplication.
 */
public final class ReplaceLoops {
    private static final Variant IDIOMS = new Variant(
            "loop-idioms",
            "Turns loops that fill or copy memory into one fill or copy",
            "The accesses are plain and leave no gaps, a copy's two objects are distinct, and the module is neither freestanding nor the"
                    + " one that implements fills and copies.",
            Applicability.FROM_O2);

    public static final Pass<Function> PASS = Pass.optimization("delete-loops", "Removes loops that only count")
            .obligation("The loop is sure to end, has no other effect, and only its counters are used after it.")
            .applies(Applicability.FROM_O2)
            .requires(Analyses.LOOPS, Analyses.USES, Analyses.ALIASING)
            .follows("loop-rotate", "it looks for the test at a loop's end")
            .variant(IDIOMS)
            .runs(ReplaceLoops::run);

    private final Loop loop;
    private final Block body;
    private final CountedLoop counted;
    private final LinearValues linear;
    private final PassContext context;
    private final List<Value> accesses = new ArrayList<>();
    /** The counters that are used after the loop, before or after their last step. */
    private final Map<Value, Induction> results = new LinkedHashMap<>();

    private ReplaceLoops(Loop loop, CountedLoop counted, PassContext context) {
        this.loop = loop;
        this.counted = counted;
        this.context = context;
        body = loop.header();
        linear = new LinearValues(loop);
    }

    private static boolean run(Function function, PassContext context) {
        if (context.get(Analyses.LOOPS).outerFirst().stream()
                .noneMatch(loop -> loop.blocks().size() == 1)) {
            return false;
        }
        boolean changed = Preheaders.ensure(context);
        List<ReplaceLoops> chosen = new ArrayList<>();
        for (Loop loop : context.get(Analyses.LOOPS).outerFirst()) {
            CountedLoop counted = loop.blocks().size() == 1 ? CountedLoop.of(loop) : null;
            if (counted != null && counted.isSureToEnd(loop)) {
                chosen.add(new ReplaceLoops(loop, counted, context));
            }
        }
        chosen.removeIf(candidate -> !candidate.hasReplaceableEffect() || !candidate.hasOnlyCountersAsResults());
        chosen.forEach(ReplaceLoops::replace);
        return changed || !chosen.isEmpty();
    }

    private boolean hasReplaceableEffect() {
        for (Value instruction : body) {
            if (!instruction.opcode().isPure() && !instruction.opcode().isTerminator()) {
                accesses.add(instruction);
            }
        }
        if (accesses.isEmpty()) {
            return true;
        }
        Value store = accesses.getLast();
        if (!store.is(Opcode.STORE) || accesses.size() > 2 || !context.isOn(IDIOMS) || mayLackLibrary()) {
            return false;
        }
        Value stored = store.operand(1);
        long step = stepOf(store);
        if (Math.abs(step) != stored.type().size() || stored.type() == Type.F80) {
            return false;
        }
        if (accesses.size() == 1) {
            return stored.type() == Type.I8 ? loop.isInvariant(stored) : isOneByteRepeated(stored);
        }
        return stored == accesses.getFirst()
                && stored.is(Opcode.LOAD)
                && stepOf(stored) == step
                && context.get(Analyses.ALIASING).areInDistinctObjects(store.operand(0), stored.operand(0));
    }

    private boolean mayLackLibrary() {
        return context.module().isFreestanding()
                || Stream.of("memset", "memcpy", "memmove")
                        .map(context.module()::symbol)
                        .anyMatch(symbol -> symbol != null && symbol.isDefined());
    }

    private long stepOf(Value access) {
        Value address = access.operand(0);
        return access.access().isPlain() && linear.cost(address) < LinearValues.NOT_LINEAR
                ? linear.constantStep(address)
                : 0;
    }

    private static boolean isOneByteRepeated(Value value) {
        return (value.isConstant() && value.constant().isZero()) || value.isConstant(-1);
    }

    private boolean hasOnlyCountersAsResults() {
        Uses uses = context.get(Analyses.USES);
        List<Value> values = new ArrayList<>(body.parameters());
        body.forEach(values::add);
        for (Value value : values) {
            for (int use = uses.first(value); use < uses.end(value); use++) {
                if (uses.block(use) != body || uses.edge(use) == counted.exit()) {
                    Induction counter = Induction.of(value.operandCount() == 2 ? value.operand(0) : value, loop);
                    if (counter == null
                            || (value != counter.parameter() && value != counter.next())
                            || value.type().size() > body.function().target().pointerSize()) {
                        return false;
                    }
                    results.put(value, counter);
                }
            }
        }
        return true;
    }

    private void replace() {
        Edge entry = Preheaders.of(loop).successor(0);
        Builder builder = new Builder(body.function()).before(entry.from().terminator());
        Value repetitions = builder.binary(Opcode.ADD, counted.rounds(builder), -1);
        if (!accesses.isEmpty()) {
            transfer(builder, repetitions);
        }
        Map<Value, Value> finals = new LinkedHashMap<>();
        results.forEach((result, counter) -> {
            Opcode sum = counter.next().opcode();
            Value growth =
                    builder.binary(Opcode.MUL, builder.resize(repetitions, result.type(), false), counter.step());
            Value last = builder.binary(sum, counter.start().resolved(), growth);
            finals.put(result, result == counter.parameter() ? last : builder.binary(sum, last, counter.step()));
        });
        finals.forEach(Value::replaceWith);
        entry.redirect(counted.exit().to(), counted.exit().arguments());
    }

    private void transfer(Builder builder, Value repetitions) {
        Value store = accesses.getLast();
        Value stored = store.operand(1);
        Value size = builder.binary(
                Opcode.MUL,
                builder.binary(Opcode.ADD, repetitions, 1),
                stored.type().size());
        Value target = lowestAddress(builder, store, repetitions);
        if (accesses.size() == 1) {
            Value fill = stored.isConstant() ? builder.constant(Type.I8, stored.immediate()) : stored;
            builder.emit(Opcode.MEMSET, Type.VOID, store.access(), target, fill, size);
        } else {
            Access access = Access.aligned(
                    Math.min(store.access().alignment(), stored.access().alignment()));
            builder.emit(Opcode.MEMCOPY, Type.VOID, access, target, lowestAddress(builder, stored, repetitions), size);
        }
    }

    private Value lowestAddress(Builder builder, Value access, Value repetitions) {
        Value first = linear.start(access.operand(0));
        long step = stepOf(access);
        return step > 0 ? first : builder.binary(Opcode.PTRADD, first, builder.binary(Opcode.MUL, repetitions, step));
    }
}
