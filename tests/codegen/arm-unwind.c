// The unwinder passes through frames with saved floats, variadic arguments and a frame pointer.
// targets: arm
// flags: -funwind-tables
int backtrace(void **addresses, int size);

static void *expected;
static volatile double real = 1.5;

__attribute__((noinline)) static int finds_expected(void) {
    void *addresses[16];
    for (int count = backtrace(addresses, 16); count-- > 0;) {
        if (((unsigned)addresses[count] | 1) == (unsigned)expected) return 1;
    }
    return 0;
}

__attribute__((noinline)) static int allocating(int size) {
    volatile char bytes[size];
    bytes[0] = 0;
    return finds_expected() + bytes[0];
}

__attribute__((noinline)) static int variadic(int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    double kept = real;
    expected = __builtin_return_address(0);
    return allocating(__builtin_va_arg(list, int)) * kept;
}

int main(void) { return variadic(1, 100) == 1 ? 0 : 1; }
