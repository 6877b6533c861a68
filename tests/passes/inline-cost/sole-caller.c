// Too long for the base policy, but called only once.
// ir-not: collatz
// exit: 111
static int collatz(unsigned n) {
    int steps = 0;
    for (; n != 1; steps++) {
        n = n % 2 ? 3 * n + 1 : n / 2;
    }
    return steps;
}

volatile unsigned start = 27;

int main(void) { return collatz(start); }
