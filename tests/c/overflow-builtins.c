#include "check.h"
#ifdef __SIZEOF_INT128__
typedef __int128 wide;
typedef unsigned __int128 uwide;
#else
typedef long long wide;
typedef unsigned long long uwide;
#endif
volatile uwide all = -1, half = (uwide)-1 / 2 + 1, zero;
volatile wide minus_one = -1, one = 1;

int main(void) {
    wide s;
    uwide u;
    signed char c;
    int i;
    CHECK(!__builtin_add_overflow(all, minus_one, &u) && u == all - 1);
    CHECK(__builtin_add_overflow(all, one, &u) && u == 0);
    CHECK(__builtin_add_overflow(zero, minus_one, &u) && u == all);
    CHECK(!__builtin_add_overflow(half, minus_one, &s) && s == (wide)(half - 1));
    CHECK(__builtin_sub_overflow(all, minus_one, &u));
    CHECK(!__builtin_sub_overflow(zero, half, &s) && s == (wide)half);
    CHECK(__builtin_sub_overflow(minus_one, half, &s));
    CHECK(!__builtin_sub_overflow(zero, minus_one, &c) && c == 1);
    CHECK(!__builtin_mul_overflow(half, minus_one, &s) && s == (wide)half);
    CHECK(__builtin_mul_overflow(half, one, &s));
    CHECK(!__builtin_mul_overflow(zero, minus_one, &u) && u == 0);
    CHECK(__builtin_mul_overflow(all, minus_one, &u) && u == 1);
    CHECK(__builtin_add_overflow(100, 28, &c) && c == -128);
    CHECK(!__builtin_sub_overflow(0u, 1u, &i) && i == -1);
    CHECK(__builtin_smul_overflow(65536, 32768, &i) && !__builtin_mul_overflow_p(-65536, 32768, 0));
}
