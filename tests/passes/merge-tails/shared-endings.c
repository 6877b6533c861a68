// flags: -Os
volatile int total;
__attribute__((noinline)) void record(int a, int b) { total = total * 10 + a - b; }

// function: report
// asm-not: (?s)\srecord.*\srecord
__attribute__((noinline)) int report(int kind, int x) {
    if (kind == 1) {
        total = 1;
        record(x, 2);
        return 5;
    }
    if (kind == 7) {
        total += x;
        record(4, 3);
        return 5;
    }
    return kind;
}

// The two selects are alike, but the comparisons that they read are not.
__attribute__((noinline)) void choose(int kind, int a, int b, int c, volatile int *out) {
    if (kind) {
        total = 0;
        *out = a < c ? a : b;
    } else {
        *out = b < c ? a : b;
    }
}

volatile int one = 1, seven = 7;

int main(void) {
    if (report(one, seven) != 5 || report(seven, one) != 5 || report(one + 1, one) != 2 || total != 161) return 1;
    volatile int out;
    choose(one, one, seven, one + 2, &out);
    if (out != 1) return 2;
    choose(one - 1, one, seven, one + 2, &out);
    return out != 7;
}
