package dev.tamp.cli.cc;

import dev.tamp.TampException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The spellings of options and what each does. Of the options that a word could be, the longest name wins. */
final class OptionTable {
    private enum Form {
        /** {@code -c}. */
        ALONE,
        /** {@code -std=c99}. */
        JOINED,
        /** {@code -ofile} or {@code -o file}. */
        JOINED_OR_SEPARATE
    }

    private record Option(Form form, Consumer<String> action) {}

    private final Map<String, Option> options = new HashMap<>();

    /** An option without a value. Wherever a table takes names, several may be given with spaces between. */
    void flag(String names, Runnable action) {
        add(names, Form.ALONE, _ -> action.run());
    }

    /** An option such as {@code -fwrapv} together with its opposite, {@code -fno-wrapv}. */
    void toggle(String names, Consumer<Boolean> action) {
        for (String name : names.split(" ", -1)) {
            flag(name, () -> action.accept(true));
            flag(name.substring(0, 2) + "no-" + name.substring(2), () -> action.accept(false));
        }
    }

    /** An option whose value is the rest of the word. */
    void joined(String names, Consumer<String> action) {
        add(names, Form.JOINED, action);
    }

    /** An option whose value is the rest of the word, or else the next word. */
    void value(String names, Consumer<String> action) {
        add(names, Form.JOINED_OR_SEPARATE, action);
    }

    /** An option written {@code --name=value} or {@code --name value}. */
    void longValue(String name, Consumer<String> action) {
        joined(name + "=", action);
        value(name, action);
    }

    private void add(String names, Form form, Consumer<String> action) {
        for (String name : names.split(" ", -1)) {
            if (options.put(name, new Option(form, action)) != null) {
                throw new IllegalStateException("the option " + name + " is declared twice");
            }
        }
    }

    /** Applies the options among {@code words}, and gives the other words to {@code operands}, all in order. */
    void parse(List<String> words, Consumer<String> operands) {
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (word.length() > 1 && word.startsWith("-")) {
                apply(word, rest);
            } else {
                operands.accept(word);
            }
        }
    }

    private void apply(String word, Iterator<String> rest) {
        for (int length = word.length(); length > 1; length--) {
            Option option = options.get(word.substring(0, length));
            String value = word.substring(length);
            if (option == null || (option.form == Form.ALONE && !value.isEmpty())) {
                continue;
            }
            if (option.form == Form.JOINED_OR_SEPARATE && value.isEmpty()) {
                if (!rest.hasNext()) {
                    throw new TampException("missing argument to '" + word + "'");
                }
                value = rest.next();
            }
            option.action.accept(value);
            return;
        }
        throw new TampException("unrecognized command-line option '" + word + "'");
    }

    /** Reads the value of an option that counts something. */
    static int number(String option, String value, int least) {
        if (!value.matches("[0-9]{1,9}") || Integer.parseInt(value) < least) {
            throw new TampException(option + " takes a whole number from " + least + " up, not '" + value + "'");
        }
        return Integer.parseInt(value);
    }

    static TampException unsupported(String option) {
        return new TampException("'" + option + "' is not supported");
    }
}
