// The sieve of Eratosthenes, one bit a number.
// output: 78498 primes below 1000000; the last is 999983
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { LIMIT = 1000000 };

static uint32_t composite[LIMIT / 32 + 1];

static bool is_composite(uint32_t n) { return composite[n / 32] >> n % 32 & 1; }

static void strike_multiples(uint32_t prime) {
    for (uint64_t n = (uint64_t)prime * prime; n < LIMIT; n += prime) {
        composite[n / 32] |= UINT32_C(1) << n % 32;
    }
}

int main(void) {
    int count = 0, last = 0;
    for (int n = 2; n < LIMIT; n++) {
        if (!is_composite(n)) {
            strike_multiples(n);
            count++;
            last = n;
        }
    }
    printf("%d primes below %d; the last is %d\n", count, LIMIT, last);
    return 0;
}
