package dev.tamp.codegen.arm;

import static dev.tamp.codegen.machine.Trait.EFFECT;
import static dev.tamp.codegen.machine.Trait.READS_FLAGS;
import static dev.tamp.codegen.machine.Trait.READS_MEMORY;
import static dev.tamp.codegen.machine.Trait.REMATERIALIZABLE;
import static dev.tamp.codegen.machine.Trait.WRITES_FLAGS;
import static dev.tamp.codegen.machine.Trait.WRITES_MEMORY;

import dev.tamp.codegen.machine.Condition;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Trait;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The forms of one machine instruction: as it is, setting the flags as well, and under a condition in an IT block.
 *
 * @param flagSetting null if there is no such form
 */
record Twins(Form plain, @Nullable Form flagSetting, Form conditional, ShortEncoding shortEncoding) {
    /** Derives twins for an instruction table. It is filled while that table's class is initialized. */
    static final class Table {
        private final Map<Form, Twins> byForm = new HashMap<>();

        /** A form that may stand in an IT block. */
        Form add(String text, ShortEncoding shortEncoding, Trait... traits) {
            return add(Form.of(text, traits), null, text, shortEncoding, traits);
        }

        /** A form that may also set the flags. */
        Form addWithFlags(String text, ShortEncoding shortEncoding, Trait... traits) {
            Form flagSetting = Form.of(suffixed(text, "s"), inherited(traits, WRITES_FLAGS));
            return add(Form.of(text, traits), flagSetting, text, shortEncoding, traits);
        }

        /** A load, which {@code move} replaces when a register holds what was stored. */
        Form addLoad(String text, ShortEncoding shortEncoding, Form move) {
            return add(Form.of(text, Trait.LOAD).forwardedBy(move), null, text, shortEncoding, READS_MEMORY);
        }

        private Form add(
                Form plain, @Nullable Form flagSetting, String text, ShortEncoding shortEncoding, Trait... traits) {
            Form conditional = Form.of(suffixed(text, "{c}").replace("{d", "{m"), inherited(traits, READS_FLAGS));
            Twins twins = new Twins(plain, flagSetting, conditional, shortEncoding);
            byForm.put(plain, twins);
            byForm.put(conditional, twins);
            if (flagSetting != null) {
                byForm.put(flagSetting, twins);
            }
            return plain;
        }

        /** Puts the suffix after the mnemonic and its size, before any data type. */
        private static String suffixed(String text, String suffix) {
            int end = 0;
            while (Character.isLetter(text.charAt(end))) {
                end++;
            }
            end += text.startsWith("{s}", end) ? "{s}".length() : 0;
            return text.substring(0, end) + suffix + text.substring(end);
        }

        /** A twin is never a pure move, store or constant, and a conditional exit ends no block. */
        private static Trait[] inherited(Trait[] traits, Trait added) {
            Trait[] result = Arrays.copyOf(traits, traits.length + 1);
            for (int i = 0; i < traits.length; i++) {
                result[i] = switch (traits[i]) {
                    case MOVE, REMATERIALIZABLE -> added;
                    case STORE -> WRITES_MEMORY;
                    case EXIT -> EFFECT;
                    default -> traits[i];
                };
            }
            result[traits.length] = added;
            return result;
        }
    }

    /** Those that the instruction is one of; null unless it is a single instruction that an IT block can hold. */
    static @Nullable Twins of(MachineInstruction instruction) {
        Twins twins = ThumbForms.TABLE.byForm.get(instruction.form());
        return twins != null ? twins : VfpForms.TABLE.byForm.get(instruction.form());
    }

    static boolean isConditional(MachineInstruction instruction) {
        Twins twins = instruction.has(READS_FLAGS) ? of(instruction) : null;
        return twins != null && instruction.is(twins.conditional);
    }

    /** Makes an instruction that has twins run only under a condition. */
    static MachineInstruction when(Condition condition, MachineInstruction instruction) {
        return instruction
                .changeForm(Objects.requireNonNull(of(instruction)).conditional)
                .condition(condition);
    }

    /** Makes an instruction that has such a twin set the flags. */
    static MachineInstruction settingFlags(MachineInstruction instruction) {
        return instruction.changeForm(Objects.requireNonNull(Objects.requireNonNull(of(instruction)).flagSetting));
    }

    /** Whether the instruction, which is one of these, takes up two bytes. */
    boolean isShort(MachineInstruction instruction) {
        if (flagSetting == null || instruction.is(flagSetting)) {
            return shortEncoding.holds(instruction);
        }
        return shortEncoding.holdsKeepingFlags(instruction)
                || (instruction.is(conditional) && shortEncoding.holds(instruction));
    }
}
