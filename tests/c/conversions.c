#include "check.h"
struct bits { unsigned small : 3, full : 32; int negative : 4; _Bool flag : 1; unsigned long long wide : 40; };
struct __attribute__((packed)) tight { char c; long long straddling : 63; int i; };
#pragma pack(push, 2)
struct limited { char c; int i; };
#pragma pack(pop)

static double halve(x, c) float x; char c; { return x / 2 + c; }

int main(void) {
    struct bits b = {7, -1, -8, 1, 1ull << 39};
    CHECK(b.small - 8 < 0 && b.full > 0 && b.negative == -8 && b.wide >> 39 == 1);
    CHECK(++b.small == 0 && (b.negative = 9) == -7 && (b.flag = 2) == 1 && b.flag-- && !b.flag);
    struct tight t = {1, -2, 3};
    t.straddling *= 1ll << 60;
    CHECK(sizeof t == 13 && t.straddling == -(1ll << 61) && t.c == 1 && t.i == 3 && sizeof(struct limited) == 6);

    unsigned char byte = 200;
    CHECK(IS(byte + byte, int) && IS(1u + 1ll, long long) && IS(1 ? 'a' : 2.f, float) && IS(byte << 1ll, int));
    CHECK(IS(0x80000000, unsigned) && sizeof 2147483648 == 8 && -1 > 0u && (byte += 100) == 44 && (byte *= 1.5) == 66);
    CHECK((_Bool)0.5 && (_Bool)256 && (int)-2.9 == -2 && (float)16777217 == 16777216 && 0x1.8p1 == 3);
    CHECK(halve(3.0f, 1) == 2.5 && (0 ?: 4) == 4);

    _Complex double z = 1 + 2i;
    z = z * z / (1 + 2i) + ~z;
    CHECK(__real__ z == 2 && __imag__ z == 0);

    typedef int four __attribute__((vector_size(16)));
    four v = {1, 2, 3, 4};
    v = __builtin_shuffle(v * 2 + (v > 2), (four){3, 2, 1, 0});
    CHECK(v[0] == 7 && v[3] == 2);
}
