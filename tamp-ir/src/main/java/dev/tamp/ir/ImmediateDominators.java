package dev.tamp.ir;

import java.util.Arrays;
import java.util.List;

/**
 * Lengauer and Tarjan's algorithm with path compression, without recursion. It takes O(E log V) on every graph; the
 * simpler algorithms turn quadratic on a long chain whose links all lead to shared exits.
 *
 * <p>Vertices are numbered in depth-first preorder from 1, so that 0 means none.
 */
final class ImmediateDominators {
    private final int[] numberById;
    private final Block[] vertex;
    private final int[] parent;
    private final int[] semidominator;

    /** The compressed forest of the vertices handled so far. */
    private final int[] ancestor;

    /** The vertex with the least semidominator on the path that {@link #ancestor} skips. */
    private final int[] least;

    private final int[] path;

    private ImmediateDominators(int blockCount, int reachableCount) {
        numberById = new int[blockCount];
        vertex = new Block[reachableCount + 1];
        parent = new int[vertex.length];
        semidominator = new int[vertex.length];
        ancestor = new int[vertex.length];
        least = new int[vertex.length];
        path = new int[vertex.length];
        Arrays.setAll(semidominator, number -> number);
        Arrays.setAll(least, number -> number);
    }

    /** The id of the immediate dominator of each reachable block but the entry, indexed by block id. */
    static int[] of(Function function, int reachableCount) {
        ImmediateDominators search = new ImmediateDominators(function.blockCount(), reachableCount);
        search.number(function.entry());
        return search.solve();
    }

    private void number(Block entry) {
        int[] visitedEdges = new int[vertex.length];
        int count = 1;
        vertex[1] = entry;
        numberById[entry.id] = 1;
        int current = 1;
        while (current != 0) {
            List<Edge> successors = vertex[current].successors();
            if (visitedEdges[current] == successors.size()) {
                current = parent[current];
                continue;
            }
            Block successor = successors.get(visitedEdges[current]++).to();
            if (numberById[successor.id] == 0) {
                numberById[successor.id] = ++count;
                vertex[count] = successor;
                parent[count] = current;
                current = count;
            }
        }
    }

    private int[] solve() {
        int[] dominator = new int[vertex.length];
        int[] firstInBucket = new int[vertex.length];
        int[] nextInBucket = new int[vertex.length];
        for (int current = vertex.length - 1; current > 1; current--) {
            for (Edge edge : vertex[current].predecessors()) {
                int source = numberById[edge.from.id];
                if (source != 0) {
                    semidominator[current] = Math.min(semidominator[current], semidominator[leastAbove(source)]);
                }
            }
            nextInBucket[current] = firstInBucket[semidominator[current]];
            firstInBucket[semidominator[current]] = current;
            int above = parent[current];
            ancestor[current] = above;
            for (int member = firstInBucket[above]; member != 0; member = nextInBucket[member]) {
                int candidate = leastAbove(member);
                dominator[member] = semidominator[candidate] < semidominator[member] ? candidate : above;
            }
            firstInBucket[above] = 0;
        }
        int[] dominatorById = new int[numberById.length];
        for (int current = 2; current < vertex.length; current++) {
            if (dominator[current] != semidominator[current]) {
                dominator[current] = dominator[dominator[current]];
            }
            dominatorById[vertex[current].id] = vertex[dominator[current]].id;
        }
        return dominatorById;
    }

    private int leastAbove(int start) {
        int length = 0;
        for (int step = start; ancestor[ancestor[step]] != 0; step = ancestor[step]) {
            path[length++] = step;
        }
        while (length > 0) {
            int step = path[--length];
            int above = ancestor[step];
            if (semidominator[least[above]] < semidominator[least[step]]) {
                least[step] = least[above];
            }
            ancestor[step] = ancestor[above];
        }
        return least[start];
    }
}
