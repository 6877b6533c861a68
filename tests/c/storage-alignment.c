// Aggregates start on a word, and on x86-64 an array of 16 bytes starts on 16, which other compilers' code relies on.
#include <stdint.h>
struct __attribute__((packed)) packed { int32_t first; int64_t second; char last; };

char before = 1;
struct packed record = {1};
char between = 1;
char array[16] = {1};

__attribute__((noinline)) int misaligned(void *volatile address, unsigned alignment) {
    return (uintptr_t)address % alignment != 0;
}

int main(void) {
#ifdef __x86_64__
    unsigned promised = 16;
#else
    unsigned promised = sizeof(void *);
#endif
    char odd[3], local[17];
    return misaligned(&record, sizeof(void *)) || misaligned(array, promised) || misaligned(odd, 1)
        || misaligned(local, promised) || _Alignof(struct packed) != 1;
}
