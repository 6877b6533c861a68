// flags: -O1 --no-opt=layout
// The blocks made for the copies on a loop's edges are empty after allocation, and go.
// function: steps
// asm-not x86_64: :\n\tjmp \.LB
__attribute__((noinline)) int steps(volatile int *n) {
    int count = 0;
    do {
        count++;
    } while (--*n);
    return count;
}

int main(void) {
    volatile int n = 7;
    return steps(&n) != 7;
}
