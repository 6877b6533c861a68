// targets: x86_64 aarch64 riscv64 arm
#include "check.h"
int tentative, tentative;
extern int absent __attribute__((weak));
int original(void) { return 5; }
int other(void) __attribute__((alias("original")));
int renamed(void) __asm__("original");
static int order;
__attribute__((constructor(200))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor(150))) static void first(void) { order = order * 10 + 1; }
__attribute__((section("table"), used)) static const int entry = 9;
extern const int __start_table[];
inline int both(void) { return 1; }
extern int both(void);

int main(void) {
    int (*volatile pointer)(void) = both;
    CHECK(!&absent && other() + renamed() == 10 && order == 12 && __start_table[0] == 9 && pointer() == 1);
    static void *const labels[] = {&&even, &&odd};
    goto *labels[order & 1];
odd:
    return 1;
even:
    switch (order) { case 0 ... 11: return 2; case 12 ... 100000: return tentative; }
    return 3;
}
