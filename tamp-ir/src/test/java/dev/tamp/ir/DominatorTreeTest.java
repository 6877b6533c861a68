package dev.tamp.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DominatorTreeTest {
    private static Function withBlocks(int count) {
        Function function =
                new Function("f", Symbol.Linkage.EXTERNAL, Signature.of(Type.VOID), Target.of(Triple.X86_64));
        for (int i = 0; i < count; i++) {
            function.newBlock();
        }
        return function;
    }

    private static Set<Block> reach(Block block, @Nullable Block avoided, Set<Block> reached) {
        if (block != avoided && reached.add(block)) {
            block.successors().forEach(edge -> reach(edge.to(), avoided, reached));
        }
        return reached;
    }

    @Test
    void agreesWithTheDefinition() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int count = random.nextInt(2, 20);
            Function function = withBlocks(count);
            List<Block> blocks = function.blocks();
            for (int i = 0; i < 2 * count; i++) {
                int target = random.nextBoolean() ? Math.min(i / 2 + 1, count - 1) : random.nextInt(1, count);
                blocks.get(i / 2).addSuccessor(blocks.get(target));
            }
            DominatorTree tree = new DominatorTree(function);
            Set<Block> reachable = reach(function.entry(), null, new HashSet<>());
            assertThat(tree.preorder()).containsExactlyInAnyOrderElementsOf(reachable);
            for (Block first : blocks) {
                Set<Block> without = reach(function.entry(), first, new HashSet<>());
                for (Block second : blocks) {
                    assertThat(tree.dominates(first, second))
                            .isEqualTo(reachable.contains(second) && !without.contains(second));
                }
            }
            tree.preorder().forEach(block -> checkRelatives(tree, block));
        }
    }

    private static void checkRelatives(DominatorTree tree, Block block) {
        List<Block> children = new ArrayList<>();
        for (Block other : tree.preorder()) {
            List<Block> common = tree.preorder().stream()
                    .filter(above -> tree.dominates(above, block) && tree.dominates(above, other))
                    .toList();
            assertThat(tree.commonAncestor(block, other)).isSameAs(common.getLast());
            assertThat(tree.depth(common.getLast())).isEqualTo(common.size() - 1);
            if (tree.immediateDominator(other) == block) {
                children.add(other);
            }
        }
        assertThat(tree.children(block)).isEqualTo(children);
    }

    @Test
    void handlesALongChainWithASharedExit() {
        Function function = withBlocks(100_000);
        List<Block> chain = List.copyOf(function.blocks());
        Block exit = function.newBlock();
        for (int i = 1; i < chain.size(); i++) {
            chain.get(i - 1).addSuccessor(chain.get(i));
            chain.get(i).addSuccessor(exit);
        }
        DominatorTree tree = new DominatorTree(function);
        assertThat(tree.depth(chain.getLast())).isEqualTo(99_999);
        assertThat(tree.commonAncestor(chain.getLast(), exit)).isSameAs(chain.get(1));
    }
}
