// targets: x86_64 aarch64 riscv64 arm
#include <stdatomic.h>
#include "check.h"
struct halves { short low, high; };
int items[4];

int main(void) {
    _Atomic int count = 1;
    _Atomic float real = 1;
    int *_Atomic cursor = items;
    _Atomic struct halves pair = (struct halves){1, 2};
    CHECK(count++ == 1 && (count *= 5) == 10 && (real += 0.5) == 1.5 && ++cursor == items + 1);
    CHECK(atomic_fetch_sub(&count, 3) == 10 && atomic_exchange(&count, 2) == 7);
    int expected = 3;
    CHECK(!atomic_compare_exchange_strong(&count, &expected, 4) && expected == 2);
    struct halves copy = atomic_load(&pair);
    CHECK(copy.high == 2);
    CHECK(__sync_add_and_fetch(items, 2) == 2 && __sync_bool_compare_and_swap(items, 2, 6));
    CHECK(__atomic_nand_fetch(items, 3, __ATOMIC_RELAXED) == ~2);
}
