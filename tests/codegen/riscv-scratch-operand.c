// targets: riscv64 riscv32
void f(int x) {
    register int held __asm__("t1") = x;
    __asm__ volatile("# %0" : : "r"(held)); // error: 't1' is reserved
}
