// Zero comes from an exclusive or, and a subtraction's flags serve the test of its result.
// function: count_down
// asm x86_64: xorl
// asm-not x86_64: test
__attribute__((noinline)) int count_down(int n, volatile int *step) {
    do {
        n -= *step;
    } while (n != 0);
    return 0;
}

volatile int start = 12, step = 3;
int main(void) { return count_down(start, &step); }
