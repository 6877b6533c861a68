// flags: -std=c23
#include <stdarg.h>
#include <stdckdint.h>
#include <stddef.h>
#include "check.h"

static_assert(sizeof(bool) == 1 && true + true == 2);
enum small : unsigned char { LAST = 255 };
enum later : short;
enum later : short { FIRST = -1 };
enum big { HUGE = 1ll << 40, LITTLE = 1 };
constexpr int count = 0b1'0 + 1'000;
constexpr struct { int a, b; } pair = {1, 2};
alignas(16) static char buffer[count];
thread_local int own = 3;

[[nodiscard("why")]] static int unnamed(int, [[maybe_unused]] int x) { return 1; }
[[noreturn, gnu::cold]] static void stop() { exit(1); }

static int first(...) {
    va_list list;
    va_start(list);
    int value = va_arg(list, int);
    va_end(list);
    return value;
}

#define CALL(f, ...) f(1 __VA_OPT__(,) __VA_ARGS__)
#if 0
#elifdef CALL
#define CHOSEN __has_c_attribute(fallthrough)
#endif

int main() {
    auto real = 1.5f;
    const typeof(real) fixed = 2;
    typeof_unqual(fixed) loose = fixed;
    loose++;
    CHECK(IS(real, float) && loose == 3);
    int zeros[3] = {}, nothing = {}, length = 4, varying[length] = {};
    CHECK(zeros[2] == 0 && nothing == 0 && varying[3] == 0);
    nullptr_t null = nullptr;
    int (*function)(int, int) = nullptr;
    CHECK(!null && function == null);
    CHECK(sizeof(enum small) == 1 && IS(LAST, enum small) && FIRST < 0 && sizeof LITTLE == 8);
    CHECK(sizeof buffer == 1002 && (size_t)buffer % 16 == 0 && own == 3 && CHOSEN);
    CHECK(IS(u8'a', unsigned char) && IS(u8"a"[0], unsigned char));
    CHECK(CALL(unnamed, 2) == 1 && CALL(first) == 1);
    CHECK(ckd_add(&nothing, 2147483647, 1));
    int *lasting = (static int[]){1, 2};
    CHECK(lasting[1] == 2);
    switch (length) {
    case pair.b + 2:
        int declared = 1;
        CHECK(declared);
        [[fallthrough]];
    case 5:
        goto end;
    default:
        stop();
    }
    unreachable();
end:
}
