package dev.tamp.codegen.machine;

/** A whole memory operand, on its way into an instruction. Either register may be {@link Register#NONE}. */
public record Memory(int base, int index, Address address) {
    public static Memory of(Address address) {
        return new Memory(Register.NONE, Register.NONE, address);
    }

    public static Memory of(int base, long offset) {
        return new Memory(base, Register.NONE, Address.of(offset));
    }

    public static Memory of(FrameSlot slot, long offset) {
        return of(Address.of(slot, offset));
    }
}
