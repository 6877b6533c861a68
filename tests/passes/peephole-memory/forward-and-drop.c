// flags: -O1 --no-opt=ssa --no-opt=load-store
// With locals left in memory, only the peephole can keep a stored value in its register.
#define NOINLINE __attribute__((noinline))

// function: through_local
// asm-not x86_64: \(%rsp\)
NOINLINE long through_local(long x) { return x; }

// A narrow store is forwarded with its truncation and extension.
NOINLINE int signed_byte(int x) { signed char c = x; return c; }
NOINLINE int unsigned_byte(int x) { unsigned char c = x; return c; }
NOINLINE int signed_short(int x) { short s = x; return s; }
NOINLINE int unsigned_short(int x) { unsigned short s = x; return s; }
NOINLINE long long signed_word(long long x) { int i = x; return i; }
NOINLINE long long unsigned_word(long long x) { unsigned i = x; return i; }

NOINLINE int after_alias(int *p, int *q) {
    *p = 1;
    *q = 2;
    return *p;
}

NOINLINE int after_overlap(void) {
    union { int word; char bytes[4]; } u;
    u.word = 0x01010101;
    u.bytes[2] = 5;
    return u.word;
}

int main(void) {
    int shared;
    return through_local(9) != 9 || signed_byte(0x1f0) != -16 || unsigned_byte(0x1f0) != 0xf0
        || signed_short(0x1fff0) != -16 || unsigned_short(0x1fff0) != 0xfff0
        || signed_word(0x1fffffff0) != -16 || unsigned_word(0x1fffffff0) != 0xfffffff0
        || after_alias(&shared, &shared) != 2 || after_overlap() != 0x01050101;
}
