// flags: -fstack-protector-strong
// exit: 7
#include <stdlib.h>

void __stack_chk_fail(void) { _Exit(7); }

// function: without_arrays
// asm-not: __stack_chk_fail
__attribute__((noinline)) int without_arrays(int x) { return x + 1; }

__attribute__((noinline)) void invert(volatile char *bytes, int count) {
    while (count-- > 0) bytes[count] ^= 0xff;
}

__attribute__((noinline)) int with_array(int count) {
    _Alignas(8) char buffer[32] = {0};
    invert(buffer, count);
    return buffer[0] != 0;
}

volatile int fits = 32, overruns = 40;
int main(void) {
    if (without_arrays(1) != 2 || !with_array(fits)) return 1;
    with_array(overruns);
    return 2;
}
