// targets: aarch64
// function: sum_until_zero
// asm: ldr w\d+, \[x\d+(\], 4|, 4\]!)
__attribute__((noinline)) int sum_until_zero(const int *p) {
    int sum = 0;
    for (int value; (value = *p++) != 0;) sum += value;
    return sum;
}

// function: push
// asm: str x1, \[x0, -8\]!
__attribute__((noinline)) long *push(long *top, long value) {
    *--top = value;
    return top;
}

// A register that is both stored and stepped takes two instructions.
// function: link
// asm-not: \]!|\],
__attribute__((noinline)) void **link(void **cell) {
    *cell = cell;
    return cell + 1;
}

int numbers[] = {1, 2, 3, 0};
long stack[2];
void *cells[2];

int main(void) {
    if (sum_until_zero(numbers) != 6 || *push(stack + 2, 5) != 5) return 1;
    return link(cells) != cells + 1 || cells[0] != cells;
}
