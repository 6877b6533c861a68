package dev.tamp.c;

import java.util.Optional;

/**
 * A dialect of C, as {@code -std=} names it.
 *
 * @param gnu whether the GNU extensions that conflict with ISO C are on
 */
public record Standard(Edition edition, boolean gnu) {
    public static final Standard DEFAULT = new Standard(Edition.C17, true);

    /** The editions of ISO C, oldest first. */
    public enum Edition {
        C89,
        C94,
        C99,
        C11,
        C17,
        C23
    }

    /** Reads what follows {@code -std=}. */
    public static Optional<Standard> parse(String name) {
        boolean gnu = name.startsWith("gnu");
        Edition edition = switch (gnu ? "c" + name.substring("gnu".length()) : name) {
            case "c89", "c90", "iso9899:1990" -> Edition.C89;
            case "iso9899:199409" -> Edition.C94;
            case "c99", "c9x", "iso9899:1999", "iso9899:199x" -> Edition.C99;
            case "c11", "c1x", "iso9899:2011" -> Edition.C11;
            case "c17", "c18", "iso9899:2017", "iso9899:2018" -> Edition.C17;
            case "c23", "c2x", "iso9899:2024" -> Edition.C23;
            default -> null;
        };
        return edition == null ? Optional.empty() : Optional.of(new Standard(edition, gnu));
    }

    /** Whether literals may have the prefixes {@code u}, {@code U} and {@code u8}. */
    public boolean hasUnicodeLiterals() {
        return atLeast(gnu ? Edition.C99 : Edition.C11);
    }

    public boolean atLeast(Edition oldest) {
        return edition.compareTo(oldest) >= 0;
    }
}
