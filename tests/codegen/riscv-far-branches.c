// A branch reaches 4 KB and a jump 1 MB.
// targets: riscv64 riscv32
// flags: -O1
#define TIMES_8(text) text text text text text text text text
#define TIMES_512(text) TIMES_8(TIMES_8(TIMES_8(text)))
#define NOPS "xori x0,x0,0;"

volatile int seen;

__attribute__((noinline)) void far(int count) {
    for (int i = 0; i < count; i++) {
        __asm__ volatile(TIMES_512(NOPS NOPS NOPS));
        seen += 1;
    }
}

// function: farthest
// asm: jump \.LB\w+, t1
__attribute__((noinline)) void farthest(int count) {
    for (int i = 0; i < count; i++) {
        __asm__ volatile(TIMES_512(TIMES_512(NOPS)));
        seen += 10;
    }
}

int main(void) {
    far(0), far(2), farthest(0), farthest(3);
    return seen != 32;
}
