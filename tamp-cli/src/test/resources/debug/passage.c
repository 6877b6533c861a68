// Frames that an exception and backtrace() pass through on their way from catcher.c back to it.
#define APART __attribute__((noipa))

volatile long sink = 1;

APART static long allocating(void (*callback)(void *), int n) {
    char bytes[n];
    long kept = sink;
    callback(bytes);
    return kept + sink;
}

APART static long wrapped(void (*callback)(void *), int n) {
    if (n == 0)
        return 0;
    long a = sink, b = sink, c = sink, d = sink, e = sink;
    double x = sink;
    allocating(callback, n);
    sink = a, sink = b, sink = c, sink = d, sink = e;
    return x;
}

APART long pass_through(void (*callback)(void *), ...) {
    volatile char large[5000];
    large[0] = wrapped(callback, 0);
    return wrapped(callback, 40) + large[0];
}
