// The program that DebuggerTest looks at. It finds lines by the marks in their comments.
#include <stddef.h>

typedef struct node {
    int value;
    struct node *next;
} node_t;
typedef const char *text;
enum colour { RED, GREEN = 5, BLUE = -2 };
struct flags {
    unsigned low : 3;
    int : 2;
    int middle : 7;
    unsigned long long wide : 40;
    union {
        short number;
        char bytes[2];
    };
};
struct pair { int left, right; };
struct large { long items[6]; };
struct opaque;

int counter = 7;
static double ratios[2][3] = {{1, 2, 3}, {4, 5, 6.5}};
_Thread_local int per_thread = 11;
struct opaque *hidden;

static int combine(struct pair pair, struct large large, float scale, char letter) {
    static int calls = 40;
    calls++; // @combine
    return pair.left + large.items[5] + scale + letter;
}

static int triangle(int size) {
    int table[size][size + 1];
    for (int i = 0; i < size; i++) {
        for (int j = 0; j <= size; j++) {
            table[i][j] = i * 10 + j;
        }
    }
    return table[1][1]; // @triangle
}

static struct large fill(long first) {
    struct large result = {{first}};
    return result; // @fill
}

int main(void) {
    node_t last = {2, NULL}, first = {1, &last};
    enum colour colour = BLUE;
    struct flags flags = {5, -3, 1ULL << 39, {0x4241}};
    text greeting = "hello";
    volatile size_t size = 3;
    _Bool truth = 1;
    _Alignas(64) int aligned = 64;
    long double precise = 1.25L;
    _Complex double complex = 1.0 + 2.0i;
    int __attribute__((vector_size(16))) lanes = {1, 2, 3, 4};
    int (*function)(int) = triangle;
    int shadowed = 1;
    {
        int shadowed = 2;
        counter += shadowed; // @inner
    }
    counter += shadowed; // @outer
    combine((struct pair){3, 4}, fill(9), 0.5f, 'x');
    return function(2) != 11;
}
