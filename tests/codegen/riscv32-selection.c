// targets: riscv32
// asm: \.section \.sbss
int counter;

// function: count
// asm: lui (a\d), %hi\(counter\)\s+lw a\d, %lo\(counter\)\(\1\)
// asm: sw a\d, %lo\(counter\)
void count(void) { counter++; }

// function: poke
// asm: lui (a\d), 262145\s+sw a0, -2044\(\1\)
void poke(int x) { *(volatile int *)0x40000804 = x; }

// function: times_seven
// asm: slli (a\d), a0, 3\s+sub a0, \1, a0
int times_seven(int x) { return x * 7; }

// function: chosen
// asm-not: ^\s+b
int chosen(int a, int b) { return a < b ? 13 : 5; }

// function: narrow_argument
// asm-not: slli|srai
int narrow_argument(short x) { return x + 1; }

// The saved registers stay within reach of compressed stores.
// function: roomy
// asm: addi sp, sp, -256
// asm: sw ra, 252\(sp\)
void fill(char *);
int roomy(int x) {
    char buffer[1000];
    fill(buffer);
    return x;
}
