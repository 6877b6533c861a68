// Variable-length arrays, cleanups and statement expressions, on every way out of a block.
#include "check.h"
static int trail;
static void note(int *digit) { trail = trail * 10 + *digit; }
#define NOTED __attribute__((cleanup(note))) int

static int leave(void) {
    NOTED outer = 1;
    for (int i = 0; i < 3; i++) {
        NOTED inner = 2 + i;
        if (i == 0) continue;
        break;
    }
    { NOTED jumped = 4; goto out; }
out:
    return ({ NOTED last = 5; trail; });
}

static int corner(int rows, int columns, int grid[rows][columns]) { return grid[rows - 1][columns - 1] + sizeof *grid; }

int main(void) {
    CHECK(leave() == 234 && trail == 23451);
    int n = 3;
    typedef int row[n];
    n = 2;
    row grid[n];
    grid[1][2] = 100;
    CHECK(sizeof grid == 6 * sizeof(int) && corner(2, 3, grid) == 100 + 3 * sizeof(int));
    row *cursor = grid;
    CHECK(++cursor - grid == 1 && (*cursor)[2] == 100 && sizeof(char[n++]) == 2 && n == 3);

    int rounds = 0;
again:;
    volatile char large[100000 + n];
    large[0] = 1;
    if (++rounds < 1000) goto again;
}
