// A call before a return becomes a jump, unless the callee can reach the caller's frame.
#define NOINLINE __attribute__((noinline))
int is_odd(unsigned n);

// function: is_even
// asm x86_64: jmp is_odd
NOINLINE int is_even(unsigned n) { return n == 0 ? 1 : is_odd(n - 1); }
NOINLINE int is_odd(unsigned n) { return n == 0 ? 0 : is_even(n - 1); }

NOINLINE int sum(volatile int *pair) {
    volatile int cover[16] = {0};
    return pair[0] + pair[1] + cover[3];
}

// function: lends_frame
// asm x86_64: call sum
NOINLINE int lends_frame(int a) {
    volatile int pair[2] = {a, 2};
    return sum(pair);
}

volatile int input = 101;
int main(void) { return is_even(input) || lends_frame(input) != 103; }
