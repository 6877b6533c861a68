// targets: riscv32
// flags: -march=rv32i -mabi=ilp32
// asm-not: ^\s+(mul|div|rem|amo|lr)
// function: hash
// asm-not: __mulsi3
__attribute__((noinline)) unsigned hash(unsigned x) { return x * 2654435761u; }

volatile int seven = 7;
volatile long long large = 0x123456789;

int main(void) {
    if (hash(seven) != 1401181143u) return 1;
    if (seven * seven / (seven - 4) % 5 != 1) return 2;
    return large * seven != 0x7f6e5d4bf;
}
