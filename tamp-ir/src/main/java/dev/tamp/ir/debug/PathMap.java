package dev.tamp.ir.debug;

import java.util.ArrayList;
import java.util.List;

/** Replaces the starts of paths, so that output does not depend on where a build runs. The last match wins. */
public record PathMap(List<Rule> rules) {
    public static final PathMap NONE = new PathMap(List.of());

    public record Rule(String prefix, String replacement) {}

    public PathMap {
        rules = List.copyOf(rules);
    }

    public PathMap with(Rule rule) {
        List<Rule> extended = new ArrayList<>(rules);
        extended.add(rule);
        return new PathMap(extended);
    }

    public String apply(String path) {
        for (Rule rule : rules.reversed()) {
            if (path.startsWith(rule.prefix())) {
                return rule.replacement() + path.substring(rule.prefix().length());
            }
        }
        return path;
    }
}
