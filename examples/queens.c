// Counts the ways to place N queens on a board so that none attacks another: tamp run examples/queens.c -- 12
// output: 8 queens: 92 solutions
#include <stdio.h>
#include <stdlib.h>

struct attacks {
    unsigned columns, left, right;
};

static long solutions(unsigned board, struct attacks attacked) {
    if (attacked.columns == board) {
        return 1;
    }
    long count = 0;
    for (unsigned safe = board & ~(attacked.columns | attacked.left | attacked.right); safe; safe &= safe - 1) {
        unsigned queen = safe & -safe;
        struct attacks next = {attacked.columns | queen, (attacked.left | queen) << 1, (attacked.right | queen) >> 1};
        count += solutions(board, next);
    }
    return count;
}

int main(int argc, char **argv) {
    int size = argc > 1 ? atoi(argv[1]) : 8;
    if (size < 1 || size > 20) {
        fputs("the size must be from 1 to 20\n", stderr);
        return 1;
    }
    printf("%d queens: %ld solutions\n", size, solutions((1u << size) - 1, (struct attacks){0}));
    return 0;
}
