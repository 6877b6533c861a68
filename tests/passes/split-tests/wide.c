// targets: riscv32
volatile int below;

// function: count_if_below
// asm-not: slt|seqz
__attribute__((noinline)) void count_if_below(long long a, long long b) {
    if (a < b) below++;
}

volatile long long values[] = {-0x100000000, -1, 0, 0x80000000, 0x100000000, 0x100000001};

int main(void) {
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 6; j++) {
            below = 0;
            count_if_below(values[i], values[j]);
            if (below != (i < j)) return 1;
        }
    }
    return 0;
}
