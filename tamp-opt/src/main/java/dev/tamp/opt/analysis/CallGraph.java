package dev.tamp.opt.analysis;

import dev.tamp.ir.Block;
import dev.tamp.ir.Edge;
import dev.tamp.ir.Function;
import dev.tamp.ir.IrModule;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who calls whom by name, among the functions that have a body.
 *
 * <p>Functions are sorted into tiers, each function above those that it calls, but for one
 * edge of each cycle. Work that goes up tier by tier may read the finished bodies of lower tiers from any thread.
 */
public final class CallGraph {
    private static final class Node {
        final Function function;
        final List<Node> callees = new ArrayList<>();
        final List<Node> mentioned = new ArrayList<>();
        final List<Value> calls = new ArrayList<>();

        @Nullable
        Function lastCaller;

        boolean isAddressTaken;
        boolean isRecursive;
        int tier = UNVISITED;
        int discovery;
        int lowLink;

        Node(Function function) {
            this.function = function;
        }

        boolean isLeaf() {
            return callees.isEmpty() && mentioned.isEmpty();
        }
    }

    private static final int UNVISITED = -2;
    private static final int IN_PROGRESS = -1;

    private final Map<Symbol, Node> nodes = new LinkedHashMap<>();
    private final List<List<Function>> tiers = new ArrayList<>();
    private int discovered;

    public CallGraph(IrModule module) {
        for (Function function : module.definedFunctions()) {
            nodes.put(function, new Node(function));
        }
        SymbolUses.forEachOutsideCode(module, symbol -> {
            Node node = nodes.get(symbol);
            if (node != null) {
                node.isAddressTaken = true;
            }
        });
        nodes.values().forEach(this::scan);
        List<Node> stack = new ArrayList<>();
        for (Node node : nodes.values()) {
            if (node.discovery == 0) {
                findCycles(node, stack);
            }
        }
        nodes.values().forEach(this::assignTier);
    }

    private void scan(Node caller) {
        if (caller.function.floatingValues().stream()
                .noneMatch(value -> value.detail() instanceof Function callee && callee.isDefined())) {
            return;
        }
        for (Block block : caller.function.blocks()) {
            for (Value instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    note(caller, instruction.operand(i), i == 0 && instruction.is(Opcode.CALL) ? instruction : null);
                }
            }
            for (Edge edge : block.successors()) {
                for (int i = 0; i < edge.argumentCount(); i++) {
                    note(caller, edge.argument(i), null);
                }
            }
        }
    }

    private void note(Node user, Value operand, @Nullable Value call) {
        Node node = operand.is(Opcode.SYMBOL) ? nodes.get(operand.symbol()) : null;
        if (node == null) {
            return;
        }
        if (call == null) {
            user.mentioned.add(node);
            node.isAddressTaken = true;
        } else {
            user.callees.add(node);
            node.calls.add(call);
            node.lastCaller = user.function;
        }
    }

    /** Tarjan's algorithm. A node that has left the stack no longer lowers any link. */
    private void findCycles(Node node, List<Node> stack) {
        int bottom = stack.size();
        node.discovery = ++discovered;
        node.lowLink = node.discovery;
        stack.add(node);
        for (Node callee : node.callees) {
            if (callee.discovery == 0) {
                findCycles(callee, stack);
            }
            node.lowLink = Math.min(node.lowLink, callee.lowLink);
        }
        if (node.lowLink == node.discovery) {
            List<Node> component = stack.subList(bottom, stack.size());
            for (Node member : component) {
                member.isRecursive = component.size() > 1 || member.callees.contains(member);
                member.lowLink = Integer.MAX_VALUE;
            }
            component.clear();
        }
    }

    private int assignTier(Node node) {
        if (node.tier == UNVISITED) {
            node.tier = IN_PROGRESS;
            int tier = 0;
            for (Node below : node.callees) {
                tier = Math.max(tier, assignTier(below) + 1);
            }
            // Inlining may turn a mention into a call. Only a leaf is sure not to close a cycle.
            for (Node below : node.mentioned) {
                tier = below.isLeaf() ? Math.max(tier, assignTier(below) + 1) : tier;
            }
            node.tier = tier;
            if (tier == tiers.size()) {
                tiers.add(new ArrayList<>());
            }
            tiers.get(tier).add(node.function);
        }
        return node.tier;
    }

    private Node node(Function function) {
        return Objects.requireNonNull(nodes.get(function));
    }

    /** The functions, lowest tier first. */
    public List<List<Function>> tiers() {
        return tiers;
    }

    /** Whether {@code callee} has a body and lies in a lower tier than {@code caller}. */
    public boolean isBelow(Function callee, Function caller) {
        Node node = nodes.get(callee);
        return node != null && node.tier < node(caller).tier;
    }

    /** Whether calls by name lead from the function back to it. */
    public boolean isRecursive(Function function) {
        return node(function).isRecursive;
    }

    /** The instructions that called it by name when the graph was made. */
    public List<Value> calls(Function function) {
        return node(function).calls;
    }

    /** Whether {@link #calls} are the only way into the function. */
    public boolean hasOnlyKnownCalls(Function function) {
        return function.isLocal() && !node(function).isAddressTaken;
    }

    /** Whether the only way into {@code callee} is one call in {@code caller}. */
    public boolean isSoleCaller(Function caller, Function callee) {
        Node node = node(callee);
        return hasOnlyKnownCalls(callee) && node.calls.size() == 1 && node.lastCaller == caller;
    }
}
