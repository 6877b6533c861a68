// With its mode known, little of the callee is left.
// function: main
// ir-not: call @apply
// exit: 12
volatile int sink;

#define NOISE(k) sink = x * k, sink = x + k, sink = x ^ k, sink = x / k

int apply(int mode, int x) {
    if (mode == 0) {
        return x * 2;
    }
    NOISE(3), NOISE(5), NOISE(7), NOISE(9), NOISE(11), NOISE(13), NOISE(15), NOISE(17);
    return 0;
}

int main(void) {
    sink = 6;
    return apply(0, sink);
}
