#include "check.h"
void *buffer[5];

__attribute__((noinline)) void leave(int depth) {
    if (depth == 0) __builtin_longjmp(buffer, 1);
    leave(depth - 1);
}

int main(void) {
    volatile int rounds = 0;
    if (__builtin_setjmp(buffer)) rounds++;
    if (rounds < 3) leave(rounds);
    CHECK(rounds == 3);
}
