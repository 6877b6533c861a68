// flags: -Wall -Wextra -O0
#include <stdio.h>
#include <stdlib.h>

static int idle; // warning: unused variable 'idle'
static void spare(void) {} // warning: unused function 'spare'
int checked(void) __attribute__((warn_unused_result));
void old(void) __attribute__((deprecated));
enum colour { RED, GREEN };

int falls(int x) {
    if (x) return 1;
} // warning: control reaches the end of non-void function 'falls'

int never_falls(int x) {
    if (x == 1) return 1;
    else if (x == 2) abort();
    else for (;;) {}
}

int *pointers(long *wide, const int *fixed, int ignored) { // warning: unused parameter 'ignored'
    int unused, local = 0; // warning: unused variable 'unused'
    int *p = wide; // warning: incompatible pointer types
    p = fixed; // warning: discards qualifiers
    p = local; // warning: needs a cast
    undeclared(p); // warning: implicit declaration of function 'undeclared'
    return &local; // warning: address of a local variable
}

void statements(int x, enum colour colour) {
    char small = 300; // warning: the constant 300 does not fit 'char'
    unsigned char mask = ~0x80, all = -1;
    if (x = small) {} // warning: suggest parentheses
    if ((x = mask + all)) {}
    x == 1; // warning: not used
    x = x << 40; // warning: shift count
    x = x / 0; // warning: division by zero
    checked(); // warning: ignoring the result
    old(); // warning: deprecated
    switch (colour) { case RED: break; } // warning: 'GREEN' is not handled
here:; // warning: unused label
}

void formats(int x, long long big, double real) {
    printf("%d %lld %5.*f %s %zu %c %p 100%%\n", x, big, x, real, "", sizeof x, 'c', (void *)0);
    printf("%d", big); // warning: '%d' expects 'int', but the argument is 'long long'
    printf("%s", x); // warning: expects 'char \*'
    printf("%f %d", real); // warning: the argument is missing
    fprintf(stderr, "", x); // warning: too many arguments
}
