package dev.tamp.ir.random;

import dev.tamp.ir.Block;
import dev.tamp.ir.Builder;
import dev.tamp.ir.Flag;
import dev.tamp.ir.Label;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.SwitchTable;
import dev.tamp.ir.Type;
import dev.tamp.ir.Value;
import dev.tamp.ir.random.RandomProgram.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes nested statements. Each construct ends in a join, where the scope is what it was before plus the join's
 * parameters; so code inside may jump to any enclosing join. Every cycle counts toward a limit.
 */
final class ControlFlow {
    /** Calls stop when a function could run more statements than this. */
    private static final long COST_LIMIT = 3000;

    /** Loops stop nesting when a statement could run more often than this. */
    private static final long FREQUENCY_LIMIT = 12;

    private final Scope scope;
    private final Dice dice;
    private final Builder out;
    private final Expressions expressions;
    private final Accesses accesses;
    private final Calls calls;
    private final Runnable leave;
    private final List<Block> enclosingJoins = new ArrayList<>();
    private long frequency = 1;
    private long cost;

    /** {@code leave} writes a return. */
    ControlFlow(Scope scope, Accesses accesses, Calls calls, Runnable leave) {
        this.scope = scope;
        this.dice = scope.dice;
        this.out = scope.out;
        this.expressions = new Expressions(scope);
        this.accesses = accesses;
        this.calls = calls;
        this.leave = leave;
    }

    /** A bound on the statements that run in what has been written. */
    long cost() {
        return cost;
    }

    /** Writes about {@code size} statements. */
    void body(int size) {
        for (int left = size; left > 0; left--) {
            cost += frequency;
            if (left > 2 && dice.oneIn(5)) {
                int inner = dice.below(left);
                construct(inner);
                left -= inner;
            } else {
                statement();
            }
        }
    }

    private void statement() {
        switch (dice.below(20)) {
            case 0, 1 -> call();
            case 2 -> escape();
            case 3, 4, 5, 6, 7, 8, 9 -> accesses.statement();
            default -> scope.add(expressions.any());
        }
    }

    private void call() {
        if (!scope.world.callees.isEmpty()) {
            World.Callee callee = dice.pick(scope.world.callees);
            if (cost + frequency * callee.cost() <= COST_LIMIT) {
                cost += frequency * callee.cost();
                calls.call(callee);
            }
        }
    }

    /** Seldom breaks out of a construct, or returns. */
    private void escape() {
        Block taken = out.newBlock();
        Block rest = out.newBlock();
        Value seldom = out.binary(Opcode.EQ, out.binary(Opcode.AND, scope.digest, 6), 0);
        branch(out.binary(Opcode.AND, seldom, expressions.condition()), taken, rest);
        out.atEnd(taken);
        if (enclosingJoins.isEmpty() || dice.oneIn(4)) {
            leave.run();
        } else {
            jump(dice.pick(enclosingJoins));
        }
        out.atEnd(rest);
    }

    private void construct(int size) {
        Block join = newJoin();
        int mark = scope.mark();
        long outerFrequency = frequency;
        enclosingJoins.add(join);
        switch (dice.below(frequency > FREQUENCY_LIMIT ? 5 : 9)) {
            case 0, 1, 2, 3 -> conditional(size, join);
            case 4 -> selection(size, join);
            case 5 -> tangle(size, join);
            default -> loop(size, join);
        }
        enclosingJoins.removeLast();
        frequency = outerFrequency;
        enter(join, mark);
    }

    /** A block whose parameters are the digest, those given and some more. */
    private Block newJoin(Type... leading) {
        Block join = out.newBlock();
        join.addParameter(Type.I32);
        for (Type type : leading) {
            join.addParameter(type);
        }
        for (int count = dice.oneIn(10) ? dice.between(8, 20) : dice.below(4); count > 0; count--) {
            join.addParameter(dice.oneIn(10) ? Type.BOOL : scope.world.type());
        }
        return join;
    }

    private void enter(Block join, int mark) {
        out.atEnd(join);
        scope.reset(mark);
        scope.digest = join.parameters().getFirst();
        join.parameters().forEach(scope::add);
    }

    private Value[] arguments(Block join, Value... leading) {
        Value[] arguments = new Value[join.parameters().size()];
        arguments[0] = scope.digest;
        for (int i = 1; i < arguments.length; i++) {
            arguments[i] = i <= leading.length
                    ? leading[i - 1]
                    : scope.operand(join.parameters().get(i).type());
        }
        return arguments;
    }

    private void jump(Block join, Value... leading) {
        out.jump(join, arguments(join, leading));
    }

    private void branch(Value condition, Block ifTrue, Block ifFalse, Value... leading) {
        terminate(List.of(ifTrue, ifFalse), () -> out.branch(condition, ifTrue, ifFalse), leading);
        if (dice.oneIn(6)) {
            float probability = dice.oneIn(2) ? 0.0625f : 0.9375f;
            out.block().successor(0).setProbability(probability);
            out.block().successor(1).setProbability(1 - probability);
        }
    }

    /** Writes a terminator with arguments for those targets that are joins; {@code leading} is for the inner ones. */
    private void terminate(List<Block> targets, Runnable terminator, Value... leading) {
        List<Value[]> arguments = new ArrayList<>();
        for (Block target : targets) {
            arguments.add(
                    target.parameters().isEmpty()
                            ? new Value[0]
                            : enclosingJoins.contains(target) ? arguments(target) : arguments(target, leading));
        }
        terminator.run();
        for (int i = 0; i < targets.size(); i++) {
            out.block().successor(i).setArguments(arguments.get(i));
        }
    }

    private void nestedBody(int size, int mark) {
        body(size);
        scope.observeSince(mark);
    }

    private void conditional(int size, Block join) {
        List<Block> arms = List.of(dice.oneIn(12) ? join : out.newBlock(), dice.oneIn(3) ? join : out.newBlock());
        branch(expressions.condition(), arms.get(0), arms.get(1));
        int mark = scope.mark();
        Value digest = scope.digest;
        for (Block arm : arms) {
            if (arm != join) {
                out.atEnd(arm);
                nestedBody(size / 2, mark);
                jump(join);
                scope.reset(mark);
                scope.digest = digest;
            }
        }
    }

    /** A switch whose arms may fall through. */
    private void selection(int size, Block join) {
        List<Block> targets = new ArrayList<>();
        for (int count = dice.between(1, 7); count > 0; count--) {
            targets.add(newJoin());
        }
        int armCount = targets.size();
        targets.add(join);
        switchAmong(targets);
        int mark = scope.mark();
        for (int i = 0; i < armCount; i++) {
            enter(targets.get(i), mark);
            nestedBody(size / armCount, mark);
            jump(dice.oneIn(4) ? targets.get(i + 1) : join);
        }
    }

    /** A switch on a small range somewhere in its type, with cases that are dense, sparse or far away. */
    private void switchAmong(List<Block> targets, Value... leading) {
        Type type = dice.pick(List.of(Type.I8, Type.I16, Type.I32, Type.I32, Type.I64));
        int span = 4 << dice.below(5);
        long base = dice.oneIn(2) ? 0 : dice.constant(type).low();
        Value offset = out.binary(Opcode.AND, scope.value(type), span - 1);
        Value selector = dice.oneIn(6) ? scope.value(type) : out.binary(Opcode.ADD, offset, base);
        Map<Long, Integer> successorByValue = new TreeMap<>();
        for (int count = dice.between(1, span); count > 0; count--) {
            long value = dice.oneIn(12) ? dice.constant(type).low() : type.wrap(base + dice.below(span));
            successorByValue.put(value, dice.below(targets.size()));
        }
        List<SwitchTable.Case> cases = new ArrayList<>();
        successorByValue.forEach((value, successor) -> cases.add(new SwitchTable.Case(value, successor)));
        terminate(targets, () -> out.switchOn(selector, new SwitchTable(cases), targets), leading);
    }

    /** A counted loop, tested at its top or at its bottom. */
    private void loop(int size, Block join) {
        Type type = dice.pick(List.of(Type.I8, Type.I32, Type.I32, Type.I64));
        int most = dice.between(1, 8);
        Value limit = dice.oneIn(2) ? out.constant(type, most) : out.binary(Opcode.UREM, scope.value(type), most + 1);
        Opcode test = dice.oneIn(2) ? Opcode.SLT : Opcode.ULT;
        boolean testsFirst = dice.oneIn(2);
        Block header = newJoin(type);
        Value counter = header.parameters().get(1);
        jump(header, out.constant(type, 0));
        int mark = scope.mark();
        enter(header, mark);
        frequency *= most;
        if (testsFirst) {
            Block first = out.newBlock();
            branch(out.binary(dice.oneIn(3) ? Opcode.NE : test, counter, limit), first, join);
            out.atEnd(first);
        }
        accesses.element(counter, most);
        body(size);
        accesses.element(counter, most);
        scope.observeSince(mark);
        Value next = out.binary(Opcode.ADD, counter, 1);
        if (dice.oneIn(2)) {
            next.with(Flag.NO_SIGNED_WRAP);
        }
        if (testsFirst) {
            jump(header, next);
        } else {
            branch(out.binary(test, next, limit), header, join, next);
        }
    }

    /** Blocks that jump to one another at random until their fuel runs out, in cycles with several entries. */
    private void tangle(int size, Block join) {
        List<Block> nodes = new ArrayList<>();
        for (int count = dice.between(2, 5); count > 0; count--) {
            nodes.add(newJoin(Type.I32));
        }
        int fuel = dice.between(2, 8);
        branch(expressions.condition(), nodes.get(0), nodes.get(1), out.constant(Type.I32, fuel));
        frequency *= fuel;
        int mark = scope.mark();
        for (int i = 0; i < nodes.size(); i++) {
            enter(nodes.get(i), mark);
            nestedBody(size / nodes.size(), mark);
            Value left = out.binary(Opcode.SUB, nodes.get(i).parameters().get(1), 1);
            Block onward = out.newBlock();
            branch(out.binary(Opcode.SGT, left, 0), onward, join);
            out.atEnd(onward);
            if (scope.world.has(Feature.INDIRECT_JUMPS)
                    && out.function().labels().isEmpty()
                    && dice.oneIn(3)) {
                jumpIndirectly(nodes, left);
            } else if (dice.oneIn(4)) {
                switchAmong(nodes, left);
            } else {
                branch(expressions.condition(), nodes.get((i + 1) % nodes.size()), dice.pick(nodes), left);
            }
        }
    }

    private void jumpIndirectly(List<Block> targets, Value fuel) {
        List<Label> labels =
                targets.stream().map(_ -> out.function().newLabel()).toList();
        Value address = labels.stream()
                .map(out::addressOf)
                .reduce((first, second) -> out.select(expressions.condition(), first, second))
                .orElseThrow();
        terminate(targets, () -> out.indirectJump(address, labels, targets), fuel);
    }
}
