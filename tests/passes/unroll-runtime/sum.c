// flags: -O3
__attribute__((noinline)) int sum(const int *numbers, int n) {
    int total = 0;
    for (int i = 0; i < n; i++) {
        total += numbers[i];
    }
    return total;
}

int numbers[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};

int main(void) {
    for (int n = 0; n <= 10; n++) {
        if (sum(numbers, n) != n * (n + 1) / 2) {
            return 1;
        }
    }
    return 0;
}
