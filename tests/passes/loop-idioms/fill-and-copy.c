// function: clear
// ir: memset
// function: copy
// ir: memcopy
// function: smear
// ir-not: mem
#define KEPT __attribute__((noinline))

KEPT void clear(int *p, int last) {
    for (int i = last; i >= 0; i--) {
        p[i] = 0;
    }
}

KEPT void copy(int *restrict to, const int *from, int n) {
    for (int i = 0; i < n; i++) {
        to[i] = from[i];
    }
}

// With overlapping ranges this repeats the first element, which no block copy does.
KEPT void smear(int *to, const int *from, int n) {
    for (int i = 0; i < n; i++) {
        to[i] = from[i];
    }
}

int main(void) {
    int a[] = {1, 2, 3, 4}, b[] = {5, 6, 7, 8};
    clear(a + 1, 1);
    copy(b, a, 3);
    smear(a + 1, a, 2);
    return a[0] != 1 || a[2] != 1 || a[3] != 4 || b[0] != 1 || b[1] != 0 || b[2] != 0 || b[3] != 8;
}
