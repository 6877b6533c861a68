// Frames of every shape, for unwind.py to step through.
#include <stdarg.h>

#define APART __attribute__((noipa))

volatile long sink = 1;

APART long touch(void *address) { return sink + (address != 0); }

APART long red_zone(int n) {
    volatile int cells[8];
    cells[n & 7] = n;
    return cells[n & 7];
}

// Its first exit needs no frame, and the others each have an epilogue.
APART long exits(long n) {
    if (n == 0)
        return sink;
    long first = touch(0);
    if (n == 1)
        return first + n;
    long second = touch(0);
    if (n == 2)
        return red_zone(first + second);
    return first * second + touch(0) + n;
}

APART long rarely_calls(long n) {
    if (__builtin_expect(n > 0, 0))
        sink = touch(0) + n;
    return sink + 1;
}

APART double crowded(void) {
    long a = sink, b = sink + 1, c = sink + 2, d = sink + 3, e = sink + 4, f = sink + 5, g = sink + 6;
    double x = sink, y = sink;
    touch(0);
    sink = a, sink = b, sink = c, sink = d, sink = e, sink = f, sink = g;
    return x + y;
}

APART long allocates(int n) {
    long kept = touch(__builtin_alloca(n));
    {
        char bytes[n];
        kept += touch(bytes);
    }
    return kept + touch(0);
}

APART long huge(void) {
    char bytes[70001];
    _Alignas(128) char aligned;
    return touch(bytes) + touch(&aligned);
}

APART long variadic(int count, ...) {
    va_list list;
    va_start(list, count);
    long first = va_arg(list, int) + touch(0);
    va_end(list);
    return first;
}

APART void root(void) {
    for (int i = 0; i < 4; i++)
        exits(i);
    rarely_calls(0);
    rarely_calls(1);
    crowded();
    allocates(24);
    huge();
    variadic(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
}

int main(void) {
    root();
    return sink == 0;
}
