package dev.tamp.codegen.arm;

import static dev.tamp.codegen.arm.ArmRegisters.R7;
import static dev.tamp.codegen.arm.ArmRegisters.SP;
import static dev.tamp.codegen.arm.ArmRegisters.WORD;

import dev.tamp.codegen.machine.BlockLiveness;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Register;
import java.util.List;

/** Joins neighbouring loads or stores of ascending registers, from offset zero up, into one of many registers. */
final class Multiples {
    private Multiples() {}

    /** Joins the run that starts at that instruction, if there is one and it becomes shorter. */
    static void joinFrom(int start, List<MachineInstruction> code, BlockLiveness liveness) {
        MachineInstruction first = code.get(start);
        boolean loads = first.is(ThumbForms.LDR) || first.is(ThumbForms.LDRD);
        long registers = 0;
        int end = start;
        while (end < code.size() && continues(code.get(end), first, loads, registers)) {
            registers |= transferred(code.get(end++));
        }
        if (Long.bitCount(registers) < 2) {
            return;
        }
        int base = first.base();
        boolean listsBase = (registers & Register.bit(base)) != 0;
        boolean areLow = ArmRegisters.isLow(base) && registers >> R7 <= 1;
        // The short encodings move the base, unless they load it.
        boolean movesBase = areLow && !listsBase && base != R7 && !liveness.isLiveAfter(end - 1, base);
        boolean isShort = movesBase || (areLow && listsBase && loads);
        if (!isShort && end == start + 1) {
            return;
        }
        Form form = loads
                ? (movesBase ? ThumbForms.LDM_STEPPING : isShort ? ThumbForms.LDM_OVER_BASE : ThumbForms.LDM)
                : (movesBase ? ThumbForms.STM_STEPPING : ThumbForms.STM);
        first.become(new MachineInstruction(form, WORD * Long.bitCount(registers))
                .at(first.memory())
                .immediate(registers)
                .implicitly(loads ? 0 : registers, loads ? registers : 0));
        code.subList(start + 1, end).forEach(MachineInstruction::erase);
    }

    private static boolean continues(MachineInstruction access, MachineInstruction first, boolean loads, long before) {
        boolean isPair = access.is(loads ? ThumbForms.LDRD : ThumbForms.STRD);
        boolean isWord = access.is(loads ? ThumbForms.LDR : ThumbForms.STR) && access.size() == WORD;
        return (isWord || (isPair && access.register(0) < access.register(1)))
                && !access.isVolatile()
                && access.base() == first.base()
                && access.index() == Register.NONE
                && access.address().offset() == (long) WORD * Long.bitCount(before)
                && access.register(0) != SP
                && Register.bit(access.register(0)) > before
                && (!loads || (before & Register.bit(access.base())) == 0);
    }

    private static long transferred(MachineInstruction access) {
        return Register.setOf(access.register(0), access.register(access.form().operandCount() - 1));
    }
}
