package dev.tamp.codegen.select;

import dev.tamp.codegen.machine.Address;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.ir.Opcode;
import dev.tamp.ir.Value;

/**
 * A target's instructions for calls, by name and through a register.
 *
 * @param tailRegister holds the address for an indirect tail call; neither an argument nor an epilogue uses it
 */
public record CallForms(Form direct, Form indirect, Form tail, Form tailIndirect, int tailRegister) {
    /** Does the work of {@link Selector#call}. */
    public MachineInstruction select(Selection selection, Value callee, boolean isTail) {
        int word = callee.type().size();
        if (callee.is(Opcode.SYMBOL) && !callee.symbol().isThreadLocal()) {
            return new MachineInstruction(isTail ? tail : direct, word).at(Address.of(callee.symbol(), 0));
        }
        if (!isTail) {
            return new MachineInstruction(indirect, word, selection.use(callee));
        }
        selection.copy(tailRegister, callee);
        return new MachineInstruction(tailIndirect, word, tailRegister);
    }
}
