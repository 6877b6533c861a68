package dev.tamp.c.source;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which warnings are reported and which are errors. Immutable. As in GCC, an option that names one warning beats an
 * option that names a group, whatever their order.
 */
public final class WarningOptions {
    public static final WarningOptions DEFAULT =
            new WarningOptions(new EnumMap<>(Warning.class), new EnumMap<>(Warning.class), Map.of(), false);

    private final EnumMap<Warning, Boolean> enabled;
    private final EnumMap<Warning, Boolean> errors;
    private final Map<String, Boolean> groups;
    private final boolean silent;

    private WarningOptions(
            EnumMap<Warning, Boolean> enabled,
            EnumMap<Warning, Boolean> errors,
            Map<String, Boolean> groups,
            boolean silent) {
        this.enabled = enabled;
        this.errors = errors;
        this.groups = groups;
        this.silent = silent;
    }

    /**
     * Applies {@code -w}, {@code -pedantic}, {@code -pedantic-errors} or any {@code -W} option. The name of a warning
     * that Tamp never gives is accepted without effect.
     */
    public WarningOptions with(String option) {
        return switch (option) {
            case "-w" -> new WarningOptions(enabled, errors, groups, true);
            case "-W" -> with("-Wextra");
            case "-pedantic" -> with("-Wpedantic");
            case "-pedantic-errors" -> with("-Werror=pedantic");
            case "-Werror-implicit-function-declaration" -> with("-Werror=implicit-function-declaration");
            default ->
                option.startsWith("-Wno-")
                        ? set(option.substring("-Wno-".length()), false)
                        : set(option.substring("-W".length()), true);
        };
    }

    private WarningOptions set(String name, boolean on) {
        if (name.startsWith("error=")) {
            String subject = name.substring("error=".length());
            EnumMap<Warning, Boolean> newErrors = new EnumMap<>(errors);
            for (Warning warning : Warning.values()) {
                if (warning.optionName().equals(subject) || isInGroup(warning, subject)) {
                    newErrors.put(warning, on);
                }
            }
            WarningOptions result = new WarningOptions(enabled, newErrors, groups, silent);
            return on ? result.set(subject, true) : result;
        }
        int equals = name.indexOf('=');
        if (equals >= 0) {
            return set(name.substring(0, equals), on && !name.endsWith("=0"));
        }
        for (Warning warning : Warning.values()) {
            if (warning.optionName().equals(name)) {
                EnumMap<Warning, Boolean> newEnabled = new EnumMap<>(enabled);
                newEnabled.put(warning, on);
                return new WarningOptions(newEnabled, errors, groups, silent);
            }
        }
        Map<String, Boolean> newGroups = new HashMap<>(groups);
        newGroups.put(name, on);
        return new WarningOptions(enabled, errors, newGroups, silent);
    }

    private static boolean isInGroup(Warning warning, String group) {
        return switch (group) {
            case "all" -> warning.level() == Warning.Level.ALL;
            case "extra" -> warning.level() == Warning.Level.EXTRA;
            default -> group.equals(family(warning));
        };
    }

    private static @Nullable String family(Warning warning) {
        return switch (warning) {
            case IMPLICIT_FUNCTION_DECLARATION, IMPLICIT_INT -> "implicit";
            case UNUSED_FUNCTION, UNUSED_LABEL, UNUSED_VALUE, UNUSED_VARIABLE -> "unused";
            default -> null;
        };
    }

    public boolean isEnabled(Warning warning) {
        if (silent) {
            return false;
        }
        Boolean explicit = enabled.get(warning);
        String family = family(warning);
        if (explicit == null && family != null) {
            explicit = groups.get(family);
        }
        if (explicit != null) {
            return explicit;
        }
        if (warning == Warning.UNUSED_PARAMETER) {
            return isOn("extra") && groups.getOrDefault("unused", isOn("all"));
        }
        return switch (warning.level()) {
            case DEFAULT -> true;
            case ALL -> isOn("all");
            case EXTRA -> isOn("extra");
            case ON_REQUEST -> false;
        };
    }

    public boolean isError(Warning warning) {
        return errors.getOrDefault(warning, isOn("error"));
    }

    boolean coversSystemHeaders() {
        return isOn("system-headers");
    }

    boolean stopsAtFirstError() {
        return isOn("fatal-errors");
    }

    private boolean isOn(String group) {
        return groups.getOrDefault(group, false);
    }
}
