// output: 1 2.5 three
// output: none
#include <stdio.h>
#include "check.h"
#define INLINE static inline __attribute__((always_inline))

INLINE int say(const char *format, ...) {
    printf(format, __builtin_va_arg_pack());
    return __builtin_va_arg_pack_len();
}

INLINE int after_one(const char *format, ...) { return say(format, 1, __builtin_va_arg_pack()); }

int main(void) {
    CHECK(after_one("%d %g %s\n", 2.5f, "three") == 3);
    CHECK(say("none\n") == 0);
}
