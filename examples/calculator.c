// A stack machine that dispatches with computed goto, running Euclid's algorithm.
// output: gcd(1071, 462) = 21
#include <stdio.h>

enum opcode { PUSH, OVER, SWAP, DROP, REMAINDER, JUMP, JUMP_IF_TOP_ZERO, HALT };

static int run(const int *code) {
    static const void *const handlers[] = {&&push, &&over, &&swap, &&drop, &&remainder, &&jump, &&jump_if, &&halt};
    int stack[16], *top = stack, saved;
    const int *next = code;
#define DISPATCH goto *handlers[*next++]
    DISPATCH;
push:
    *++top = *next++;
    DISPATCH;
over:
    saved = top[-1];
    *++top = saved;
    DISPATCH;
swap:
    saved = top[0], top[0] = top[-1], top[-1] = saved;
    DISPATCH;
drop:
    top--;
    DISPATCH;
remainder:
    top[-1] %= top[0];
    top--;
    DISPATCH;
jump:
    next = code + *next;
    DISPATCH;
jump_if:
    next = *top == 0 ? code + *next : next + 1;
    DISPATCH;
halt:
    return *top;
}

int main(void) {
    static const int euclid[] = {
        PUSH, 1071, PUSH, 462,
        /* 4: */ JUMP_IF_TOP_ZERO, 11, SWAP, OVER, REMAINDER, JUMP, 4,
        /* 11: */ DROP, HALT,
    };
    printf("gcd(1071, 462) = %d\n", run(euclid));
    return 0;
}
