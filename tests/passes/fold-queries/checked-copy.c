// A check that cannot fail goes early enough for the copy to become a move between registers.
// function: bits
// ir-not: call
// ir-not: slot
static inline __attribute__((always_inline)) void *copy(void *to, const void *from, __SIZE_TYPE__ count) {
    return __builtin___memcpy_chk(to, from, count, __builtin_object_size(to, 0));
}

__attribute__((noinline)) unsigned bits(float x) {
    unsigned result;
    copy(&result, &x, sizeof result);
    return result;
}

int main(void) { return bits(1.0f) != 0x3f800000; }
