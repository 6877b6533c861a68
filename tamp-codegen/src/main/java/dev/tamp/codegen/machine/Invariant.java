package dev.tamp.codegen.machine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The value that a {@linkplain MachineInstruction#isRematerializable rematerializable} instruction gives, as a key. */
public record Invariant(
        Form form, int size, long immediate, @Nullable Address address) {
    public static Invariant of(MachineInstruction instruction) {
        Address address = instruction.hasAddress() ? instruction.address() : null;
        return new Invariant(instruction.form(), instruction.size(), instruction.immediate(), address);
    }

    // Written out because the generated methods start slowly.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Invariant that
                && form == that.form
                && size == that.size
                && immediate == that.immediate
                && Objects.equals(address, that.address);
    }

    @Override
    public int hashCode() {
        return (Long.hashCode(immediate) * 31 + form.hashCode()) * 31 + Objects.hashCode(address);
    }
}
