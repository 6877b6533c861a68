package dev.tamp.opt.manager;

import dev.tamp.ir.IrModule;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** All passes of a compiler, taken from its pipelines and checked against their declarations. */
public final class PassRegistry {
    private final Map<String, Pass<?>> passes = new LinkedHashMap<>();
    private final Set<String> switchable = new LinkedHashSet<>();

    /**
     * @param pipelines in the order in which they run
     * @throws IllegalArgumentException if a name is taken twice, a requirement is unknown or an order is broken
     */
    public PassRegistry(List<? extends Pipeline<?>> pipelines) {
        for (Pipeline<?> pipeline : pipelines) {
            for (Pass<?> pass : pipeline.passes()) {
                if (!pass.equals(passes.get(pass.name()))) {
                    checkAnalyses(pass, pipeline.kind());
                    add(pass);
                }
            }
        }
        checkOrder();
    }

    private void add(Pass<?> pass) {
        claim(pass.name());
        passes.put(pass.name(), pass);
        if (!pass.isMandatory()) {
            switchable.add(pass.name());
        }
        for (Variant variant : pass.variants()) {
            claim(variant.name());
            switchable.add(variant.name());
        }
    }

    private void claim(String name) {
        if (passes.containsKey(name) || switchable.contains(name)) {
            throw new IllegalArgumentException("two passes or variants are named " + name);
        }
    }

    private static void checkAnalyses(Pass<?> pass, UnitKind<?> kind) {
        for (Analysis<?, ?> analysis : pass.required()) {
            if (!analysis.unitType().isAssignableFrom(kind.type()) && analysis.unitType() != IrModule.class) {
                throw new IllegalArgumentException(pass + " requires the analysis " + analysis
                        + ", which is unknown for a " + kind.type().getSimpleName());
            }
        }
    }

    private void checkOrder() {
        Set<String> seen = new HashSet<>();
        for (Pass<?> pass : passes.values()) {
            for (Pass.Ordering ordering : pass.orderings()) {
                String earlier = ordering.earlier();
                if (!passes.containsKey(earlier)) {
                    throw new IllegalArgumentException(pass + " must follow the unknown pass " + earlier);
                }
                if (!seen.contains(earlier)) {
                    throw new IllegalArgumentException(pass + " must follow " + earlier + ": " + ordering.reason());
                }
            }
            seen.add(pass.name());
        }
    }

    /** Each pass once, in the order of their first runs. */
    public List<Pass<?>> passes() {
        return List.copyOf(passes.values());
    }

    /** The names of the passes and variants that can be switched off. */
    public List<String> switchableNames() {
        return List.copyOf(switchable);
    }

    /** The pass of that name. The exception for an unknown one suggests the nearest. */
    public Pass<?> named(String name) {
        Pass<?> pass = passes.get(name);
        if (pass == null) {
            throw unknown(name, passes.keySet());
        }
        return pass;
    }

    /** Throws {@link IllegalArgumentException}, with a message for users, if the options name what they cannot. */
    public void check(PassOptions options) {
        for (String name : new TreeSet<>(options.disabled())) {
            if (!switchable.contains(name)) {
                throw passes.containsKey(name)
                        ? new IllegalArgumentException("the pass '" + name + "' cannot be switched off")
                        : unknown(name, switchable);
            }
        }
        PassOptions.Printing printing = options.printing();
        if (printing != null) {
            Set<String> printable = new LinkedHashSet<>(passes.keySet());
            Collections.addAll(printable, PassOptions.Printing.BUILD, PassOptions.Printing.ALL);
            for (String name : new TreeSet<>(printing.after())) {
                if (!printable.contains(name)) {
                    throw unknown(name, printable);
                }
            }
        }
    }

    private static IllegalArgumentException unknown(String name, Collection<String> known) {
        String suggestion = known.stream()
                .min(Comparator.comparingInt(candidate -> editDistance(name, candidate)))
                .map(nearest -> "; did you mean '" + nearest + "'?")
                .orElse("");
        return new IllegalArgumentException("unknown pass '" + name + "'" + suggestion);
    }

    private static int editDistance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[to.length()];
    }
}
