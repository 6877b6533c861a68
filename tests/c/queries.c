// flags: -O2
#include "check.h"
#define INLINE static inline __attribute__((always_inline))
typedef __SIZE_TYPE__ size_t;

void never_defined(void);
INLINE int known(int x) { return __builtin_constant_p(x + 1); }
INLINE size_t most(void *p) { return __builtin_object_size(p, 0); }
INLINE size_t least(void *p) { return __builtin_object_size(p, 2); }
struct pair { char first[10], second[6]; } pair;
volatile int unknown = 3;
char *volatile anywhere = pair.first;

int main(void) {
    int count = 0, plain = unknown;
    char local[20];
    CHECK(known(4) && !known(unknown));
    if (!known(7)) never_defined();
    CHECK(!__builtin_constant_p(count++) && count == 0);
    CHECK(__builtin_choose_expr(__builtin_constant_p(plain), 1, 2) == 2);
    static int early = __builtin_constant_p(plain) ? 1 : 2;
    CHECK(early == 2 && sizeof(char[__builtin_constant_p(plain) + 1]) == 1);

    CHECK(most(local) == 20 && most(local + 5) == 15 && least(local + 20) == 0);
    CHECK(most(local + unknown) == 20 && least(local + unknown) == 0);
    CHECK(most(anywhere) == (size_t)-1 && least(anywhere) == 0);
    CHECK(most(pair.second) == 6 && most(__builtin_calloc(3, 5)) == 15);
    CHECK(__builtin_object_size(&pair.first[2], 0) == 14 && __builtin_object_size(&pair.first[2], 1) == 8);
    CHECK(__builtin_object_size(&local[count++], 0) == (size_t)-1 && count == 0);
}
