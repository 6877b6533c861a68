// Only the bounds are extended, before the loops.
// function: sum
// ir-not: ^\w+\(.*\):\n.*sext
// function: count
// ir-not: ^\w+\(.*\):\n.*zext
// exit: 7
__attribute__((noinline)) int sum(const int *numbers, int first, int end) {
    int total = 0;
    for (int i = first; i < end; i++) {
        total += numbers[i];
    }
    return total;
}

__attribute__((noinline)) int count(const int *numbers, unsigned n) {
    int total = 0;
    for (unsigned i = 0; i < n; i++) {
        total += numbers[i] > 1;
    }
    return total;
}

int numbers[] = {1, 2, 3};

int main(void) { return sum(numbers + 2, -1, 1) + count(numbers, 3); }
