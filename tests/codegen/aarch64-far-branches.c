// A test of one bit reaches 32 KB, and an entry of the smallest jump tables half a kilobyte.
// targets: aarch64
// flags: -Os
#define TIMES_8(text) text text text text text text text text
#define PAD_256_BYTES __asm__ volatile(TIMES_8(TIMES_8("nop;")))
#define PAD_32_KB __asm__ volatile(TIMES_8(TIMES_8(TIMES_8(TIMES_8("nop;nop;")))))

volatile int seen;

__attribute__((noinline)) void skip_unless(int flags) {
    if (flags & 4) {
        PAD_32_KB;
        seen += 1;
    }
    seen += 10;
}

// function: near
// asm: ldrsb x17
#define CASES(pad)                            \
    switch (choice) {                         \
    case 0: pad; seen += 100; break;          \
    case 1: pad; seen -= 200; break;          \
    case 2: pad; seen ^= 300; break;          \
    case 3: pad; seen |= 400; break;          \
    case 4: pad; seen *= 500; break;          \
    case 5: pad; seen &= 600; break;          \
    case 6: pad; seen <<= 1; break;           \
    case 7: pad; seen >>= 1; break;           \
    }
__attribute__((noinline)) void near(int choice) { CASES() }

// function: far
// asm: ldrsh x17
__attribute__((noinline)) void far(int choice) { CASES(PAD_256_BYTES) }

// function: farthest
// asm: ldrsw x17
__attribute__((noinline)) void farthest(int choice) { CASES(PAD_32_KB) }

int main(void) {
    skip_unless(4);
    skip_unless(3);
    if (seen != 21) return 1;
    for (int choice = 0; choice < 9; choice++) {
        int results[3];
        seen = 1000, near(choice), results[0] = seen;
        seen = 1000, far(choice), results[1] = seen;
        seen = 1000, farthest(choice), results[2] = seen;
        if ((results[0] == 1000) != (choice == 8) || results[0] != results[1] || results[0] != results[2]) return 2;
    }
    return 0;
}
