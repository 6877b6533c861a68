// targets: aarch64
// Allocation would give the second load a register that is still in use at the first.
// function: combine
// asm: ldp
// asm: ldp
__attribute__((noinline)) long combine(long *p) { return (((p[0] ^ 7) * p[1]) ^ p[2]) * p[3]; }

// The second load may not pass the store.
// function: interleaved
// asm-not: ldp
__attribute__((noinline)) long interleaved(long *p, long *q) {
    long first = p[0];
    *q = first + 1;
    return first * p[1];
}

// Nor the first store the load.
__attribute__((noinline)) long observed(long *p, long *q, long x) {
    p[0] = x;
    long seen = *q + 1;
    p[1] = seen;
    return seen;
}

long values[4] = {1, 2, 3, 4};

int main(void) {
    if (combine(values) != 60) return 1;
    if (interleaved(values, values + 1) != 2) return 2;
    return observed(values, values, 9) != 10 || values[1] != 10;
}
