// Allocated memory takes the type of its last store, so stores of different types must keep their order.
#include <stdlib.h>

#define KEPT __attribute__((noinline))

KEPT void alternate(int *whole, float *real, int rounds) {
    for (int i = 0; i < rounds; i++) {
        *whole = i;
        real[i / 100] = 1.5f;
    }
}

KEPT void restore(int *whole, float *real) {
    int saved = *whole;
    *real = 2.5f;
    *whole = saved;
}

int main(void) {
    void *memory = malloc(8);
    alternate(memory, memory, 3);
    if (*(float *)memory != 1.5f) {
        return 1;
    }
    *(int *)memory = 7;
    restore(memory, memory);
    return *(int *)memory != 7;
}
