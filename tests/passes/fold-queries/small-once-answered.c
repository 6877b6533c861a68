// The answer comes in time for the caller to be judged, and inlined, without the general case.
// flags: -O1
// function: main
// ir-not: call
// exit: 8
volatile int sink;

static inline __attribute__((always_inline)) int doubled(int x) {
    if (__builtin_constant_p(x)) {
        return 2 * x;
    }
    sink = 1, sink = 2, sink = 3, sink = 4, sink = 5, sink = 6, sink = 7, sink = 8, sink = 9;
    return x + x;
}

int eight(void) { return doubled(4); }

int main(void) { return eight(); }
