package dev.tamp.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tamp.TampException;
import dev.tamp.ir.Triple;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TargetsTest {
    @ParameterizedTest
    @CsvSource({
        "x86_64-pc-linux-gnu, X86_64",
        "aarch64-unknown-linux-gnu, AARCH64",
        "armv7a-linux-gnueabihf, ARMV7",
        "arm, ARMV7",
        "riscv32-none-elf, RISCV32",
        "riscv64, RISCV64"
    })
    void readsTheUsualSpellingsOfATriple(String name, Triple triple) {
        assertThat(Targets.triple(name)).isEqualTo(triple);
    }

    @ParameterizedTest
    @CsvSource({
        "RISCV32, rv32i, rv32i",
        "RISCV32, rv32imc_zicsr_zba, rv32imc",
        "RISCV32, rv32izicsr, rv32i",
        "RISCV32, rv32gc, rv32imac",
        "RISCV64, rv64g, rv64imafd",
        "RISCV64, rv64gcv, rv64imafdc"
    })
    void usesOnlyTheExtensionsThatAreAskedFor(Triple triple, String asked, String used) {
        assertThat(Targets.riscvName(Targets.withArchitecture(triple, asked))).isEqualTo(used);
    }

    @ParameterizedTest
    @CsvSource({"RISCV32, rv32e", "RISCV32, rv64gc", "RISCV64, rv64imac", "ARMV7, armv6", "ARMV7, armv7-a+nofp"})
    void refusesMachinesThatItsCodeWouldNotRunOn(Triple triple, String asked) {
        assertThatThrownBy(() -> Targets.withArchitecture(triple, asked)).isInstanceOf(TampException.class);
    }
}
