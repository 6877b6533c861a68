package dev.tamp.codegen.allocate;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tamp.codegen.CodegenOptions;
import dev.tamp.codegen.machine.Bank;
import dev.tamp.codegen.machine.Form;
import dev.tamp.codegen.machine.FrameSlot;
import dev.tamp.codegen.machine.Machine;
import dev.tamp.codegen.machine.MachineBlock;
import dev.tamp.codegen.machine.MachineFunction;
import dev.tamp.codegen.machine.MachineInstruction;
import dev.tamp.codegen.machine.Memory;
import dev.tamp.codegen.machine.Register;
import dev.tamp.codegen.machine.Trait;
import dev.tamp.codegen.x86.X86Machine;
import dev.tamp.ir.Function;
import dev.tamp.ir.Signature;
import dev.tamp.ir.Symbol;
import dev.tamp.ir.Target;
import dev.tamp.ir.Triple;
import dev.tamp.ir.Type;
import dev.tamp.opt.manager.Level;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** Allocates one small function by hand, rightly and in each of several wrong ways. */
class AllocationCheckerTest {
    private static final Form MAKE = Form.of("make {d0}");
    private static final Form CALL = Form.of("call", Trait.CALL).implicitly(0, Register.bit(0));
    private static final Form TAKE = Form.of("take {u0}", Trait.EFFECT);
    private static final int DESTROYED = 0;
    private static final int PRESERVED = 3;

    private final Machine machine = new X86Machine();
    private final MachineFunction function = new MachineFunction(
            new Function("f", Symbol.Linkage.EXTERNAL, Signature.of(Type.VOID), Target.of(Triple.X86_64)),
            machine,
            CodegenOptions.DEFAULT,
            Level.O2,
            false);
    private final int value = function.newRegister(Bank.GENERAL, 8);
    private final MachineInstruction make = new MachineInstruction(MAKE, 8, value);
    private final MachineInstruction take = new MachineInstruction(TAKE, 8, value);
    private final MachineBlock entry = function.newBlock(1, 0);
    private final MachineBlock loop = function.newBlock(1, 1);
    private final Memory slot = Memory.of(function.newSlot(FrameSlot.Kind.SPILL, 8, 8), 0);

    /** Makes the value, then takes it and calls, for ever. */
    private AllocationChecker checkerWithValueIn(int register) {
        Collections.addAll(entry.instructions(), make, new MachineInstruction(Form.JUMP, 0));
        Collections.addAll(
                loop.instructions(), take, new MachineInstruction(CALL, 0), new MachineInstruction(Form.JUMP, 0));
        entry.successors().add(new MachineBlock.Successor(loop, 1));
        loop.successors().add(new MachineBlock.Successor(loop, 1));
        AllocationChecker checker = new AllocationChecker(function);
        make.setRegister(0, register);
        take.setRegister(0, register);
        return checker;
    }

    private void spillAroundCall(int size) {
        entry.instructions().add(1, machine.store(Bank.GENERAL, size, DESTROYED).at(slot));
        loop.instructions().add(2, machine.load(Bank.GENERAL, size, DESTROYED).at(slot));
    }

    @Test
    void acceptsAPreservedRegister() {
        assertThatCode(checkerWithValueIn(PRESERVED)::check).doesNotThrowAnyException();
    }

    @Test
    void acceptsAReloadAfterTheCall() {
        AllocationChecker checker = checkerWithValueIn(DESTROYED);
        spillAroundCall(8);
        assertThatCode(checker::check).doesNotThrowAnyException();
    }

    @Test
    void refusesAValueThatTheSecondIterationHasLost() {
        assertThatThrownBy(checkerWithValueIn(DESTROYED)::check).hasMessageContaining("loses v" + value);
    }

    @Test
    void refusesASpillThatIsTooNarrow() {
        AllocationChecker checker = checkerWithValueIn(DESTROYED);
        spillAroundCall(4);
        assertThatThrownBy(checker::check).hasMessageContaining("loses v" + value);
    }

    @Test
    void refusesAReadOfAnotherRegister() {
        AllocationChecker checker = checkerWithValueIn(PRESERVED);
        take.setRegister(0, PRESERVED + 2);
        assertThatThrownBy(checker::check).hasMessageContaining("loses v" + value);
    }
}
