// function: read_big
// ir: load i32.*\n.*bswap
// function: write_little
// ir-not: store.*i8
// function: swap
// ir: bswap
// function: write_between
// ir-not: load i16
#define KEPT __attribute__((noinline))

KEPT unsigned read_big(const unsigned char *p) { return (unsigned)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]; }

KEPT void write_little(unsigned char *p, unsigned x) { p[0] = x, p[1] = x >> 8, p[2] = x >> 16, p[3] = x >> 24; }

KEPT unsigned swap(unsigned x) { return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24; }

KEPT unsigned write_between(unsigned char *p, unsigned char *q) {
    unsigned low = p[0];
    *q = 9;
    return low | p[1] << 8;
}

int main(void) {
    unsigned char bytes[5];
    write_little(bytes + 1, 0x01020304);
    return read_big(bytes + 1) != 0x04030201 || swap(0x01020304) != 0x04030201
        || write_between(bytes + 1, bytes + 2) != 0x0904;
}
