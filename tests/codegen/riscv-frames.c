// targets: riscv64 riscv32
#include <stdarg.h>

__attribute__((noinline)) void use_saved_registers(void) { __asm__ volatile("li s1, 0; li s11, 0" ::: "s1", "s11"); }

__attribute__((noinline)) int destroys_return_address(int x) {
    __asm__ volatile("li ra, 0; li t1, 0" ::: "ra", "t1");
    return x;
}

// Each size takes another way of moving the stack pointer and of reaching a slot or an argument.
#define FRAME(name, bytes, allocated)                                 \
    __attribute__((noinline)) int name(int x, ...) {                  \
        volatile char buffer[bytes];                                  \
        volatile double real = x;                                     \
        volatile char *last = allocated;                              \
        va_list list;                                                 \
        va_start(list, x);                                            \
        buffer[0] = 1, buffer[bytes - 1] = x, *last = 0;              \
        use_saved_registers();                                        \
        for (int i = 0; i < 9; i++) real += va_arg(list, int);        \
        va_end(list);                                                 \
        return buffer[0] + buffer[bytes - 1] + *last + real;          \
    }
FRAME(small, 400, buffer + 1)
FRAME(medium, 2000, buffer + 1)
FRAME(large, 4000, buffer + 1)
FRAME(huge, 70001, buffer + 1)
FRAME(growing, 5000, __builtin_alloca(x))

__attribute__((noinline)) void *caller(int unused, ...) { return __builtin_return_address(0); }

int main(void) {
    int (*const functions[])(int, ...) = {small, medium, large, huge, growing};
    for (int i = 0; i < 5; i++) {
        if (functions[i](7, 1, 2, 3, 4, 5, 6, 7, 8, 9) != 60) return 1;
    }
    unsigned long distance = (unsigned long)caller(0) - (unsigned long)main;
    return destroys_return_address(3) != 3 || distance > 4096;
}
