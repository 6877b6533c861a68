// function: sum
// ir: (ne|eq) i64
// exit: 6
__attribute__((noinline)) int sum(const int *p, int n) {
    int total = 0;
    for (int i = 0; i < n; i++) {
        total += *p++;
    }
    return total;
}

int numbers[] = {1, 2, 3};

int main(void) { return sum(numbers, 3) + sum(numbers, 0) + sum(numbers, -1); }
