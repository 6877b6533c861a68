// targets: x86_64 aarch64 riscv64 arm
#include <stdlib.h>
#include <tgmath.h>
#include "check.h"

int main(void) {
    int exponent;
    CHECK(IS(sqrt(4.f), float) && IS(sqrt(4), double) && IS(pow(2.f, 2), double) && IS(fmax(1.f, 2.L), long double));
    CHECK(IS(sqrt(1.f * I), float complex) && IS(fabs(1. * I), double) && IS(carg(1.f), float));
    CHECK(IS(frexp(8.f, &exponent), float) && IS(ldexp(1.f, 2), float));
    CHECK(sqrt(4) == 2 && cimag(sqrt(CMPLX(-4, 0))) == 2 && fabs(3 + 4 * I) == 5);
}
