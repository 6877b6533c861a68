// targets: aarch64
// A callee restores only the lower halves of v8 to v15, which clears the upper ones.
__attribute__((noinline)) void use_saved_floats(void) {
    __asm__ volatile("" ::: "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15");
}

__attribute__((noinline)) long double across_call(long double x) {
    use_saved_floats();
    return x;
}

__attribute__((noinline)) int destroys_link_register(int x) {
    __asm__ volatile("mov x30, 0" ::: "x30");
    return x;
}

__attribute__((noinline)) long operands(int a, long b, double c, long *stored) {
    int sum;
    long converted;
    __asm__("add %w0, %w1, %2" : "=r"(sum) : "r"(a), "i"(5));
    __asm__("fcvtzs %0, %d1" : "=r"(converted) : "w"(c));
    __asm__("str %1, %0" : "=m"(*stored) : "r"(b));
    return sum + converted;
}

// Each size takes another way of moving the stack pointer and of reaching a slot.
#define FRAME(name, bytes)                              \
    __attribute__((noinline)) int name(int x) {         \
        volatile char buffer[bytes];                    \
        volatile long word = x;                         \
        buffer[0] = 1, buffer[bytes - 1] = x;           \
        use_saved_floats();                             \
        return buffer[0] + buffer[bytes - 1] + word;    \
    }
FRAME(small, 400)
FRAME(medium, 4000)
FRAME(large, 70001)

// function: huge
// asm: add sp, sp, x16
FRAME(huge, 20000000)

volatile long double third = 1.0L / 3;

int main(void) {
    long stored;
    if (across_call(third) != third || destroys_link_register(3) != 3) return 1;
    if (operands(1, 77, 2.5, &stored) != 8 || stored != 77) return 2;
    return small(2) + medium(3) + large(4) != 21;
}
