// What follows the loop is computed from the stepped pointer and count, and must mean the same.
__attribute__((noinline)) char *fill(char *out, unsigned count) {
    do {
        *out++ = 1;
        *out++ = 2;
        count -= 2;
    } while (count > 1);
    if (count) *out++ = 3;
    return out;
}

__attribute__((noinline)) int rounds(unsigned char left, volatile int *sink) {
    while (left--) ++*sink;
    return left;
}

char buffer[8];
volatile unsigned odd = 5, even = 4;
int main(void) {
    volatile int sink = 0;
    return fill(buffer, odd) != buffer + 5 || buffer[4] != 3 || fill(buffer, even) != buffer + 4
        || rounds(odd, &sink) != 255 || sink != 5;
}
