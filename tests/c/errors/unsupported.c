struct __attribute__((scalar_storage_order("big-endian"))) word { int x; }; // error: is not supported
_Float16 half; // error: is not supported
_BitInt(7) odd; // error: is not supported
_Decimal64 money; // error: is not supported
register int pinned __asm__("r10"); // error: global register variables are not supported

void unsupported(int n) {
    int nested(void) { return n; } // error: nested functions are not supported
    struct { int items[n]; } varying; // error: variable size, which is not supported
    __asm__ goto("" :::: out); // error: 'asm goto' is not supported
    __builtin_apply_args(); // error: is not supported
}
