// Code and frames too large for the short reach of literals, tables, branches and offsets.
// targets: arm
#define TIMES4(x) x x x x
#define TIMES256(x) TIMES4(TIMES4(TIMES4(TIMES4(x))))

extern char **environ;
static volatile int counter;
static volatile double real;

// No jump gives the pools a place to stand.
static double straight(void) {
    TIMES256(real = real + 100.5; counter += environ != 0;)
    return real;
}

// The handlers lie beyond a table of bytes, and the default one before the table.
static void dispatch(int from) {
    for (int step = from; step < 8; step++) {
        switch (step) {
        case 0: TIMES256(counter += 1;) break;
        case 1: TIMES256(counter += 2;) break;
        case 2: counter += 3; break;
        case 4: counter *= 2; break;
        case 5: counter -= 7; break;
        case 6: counter ^= 1; break;
        }
    }
}

__attribute__((noinline)) static int far_slots(int a, int b, int c, int d, int on_stack, ...) {
    volatile double first[9000];
    volatile double second[9000];
    volatile int third[30000];
    first[1] = a;
    second[1] = b;
    third[1] = c;
    third[29999] = d;
    return first[1] + second[1] + third[1] + third[29999] + on_stack;
}

int main(void) {
    if (straight() != 256 * 100.5 || counter != 256) return 1;
    counter = 0;
    dispatch(counter);
    if (counter != (((256 * 3 + 3) * 2 - 7) ^ 1)) return 2;
    return far_slots(1, 2, 3, 4, counter - counter + 5) == 15 ? 0 : 3;
}
