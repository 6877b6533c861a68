package dev.tamp.c.preprocess;

/** What the rest of the front end supports, for {@code __has_attribute} and its kin. */
public interface FeatureQueries {
    /** Whether a GNU attribute is understood. The name comes without surrounding double underscores. */
    boolean hasAttribute(String name);

    /** Whether a function such as {@code __builtin_expect} is built in. */
    boolean hasBuiltin(String name);
}
