// An extension may be left out only where the register is sure to hold it already.
#define OPAQUE __attribute__((noinline))
volatile long long wide = 0x1234567880000081;
signed char bytes[] = {5, -128, 127, -1, 0};

OPAQUE int through_parameter(int choice, long long x, int y) {
    int chosen = choice ? (int)x | 2 : y + 1;
    return chosen < 0;
}

OPAQUE long long both_ways(signed char *p) { return *p * 1000LL + (unsigned char)*p; }

OPAQUE int around_loop(signed char *p) {
    int sum = 0;
    for (unsigned char c = 200; *p; c += *p++) sum += c;
    return sum;
}

OPAQUE unsigned long long wraps(unsigned a, unsigned b) { return (a >> 1) + (b >> 1) + (a >> 1); }

OPAQUE short narrowed(long long x) { return x >> 16; }

OPAQUE float lower_half(double *p, double x) {
    *p = x;
    return *(float __attribute__((may_alias)) *)p;
}

int main(void) {
    double real;
    if (!through_parameter(1, wide, 0) || through_parameter(0, wide, 0) || through_parameter(1, wide >> 1, -5)) return 1;
    if (both_ways(bytes + 1) != -127872 || around_loop(bytes) != 200 + 205 + 77 + 204) return 2;
    if (wraps(-1, 2) != 0xffffffff || narrowed(wide) != -32768) return 3;
    return lower_half(&real, 0x1.000003f800000p0) != 1;
}
