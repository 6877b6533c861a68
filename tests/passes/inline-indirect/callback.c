// ir-not: call [@%]
// exit: 20
static int triple(int x) { return 3 * x + 2; }

static int twice(int (*step)(int), int x) { return step(step(x)); }

static int negate(int x) { return -x; }

int other(int x) { return twice(negate, x); }

volatile int start = 1;

int main(void) { return twice(triple, start) + 3; }
