// flags: -O3
// exit: 9
__attribute__((noinline)) void apply(int *p, int n, int doubles) {
    for (int i = 0; i < n; i++) {
        if (doubles) {
            p[i] *= 2;
        } else {
            p[i + 1]++;
        }
    }
}

int main(void) {
    int numbers[] = {1, 2, 3};
    apply(numbers, 2, 0);
    apply(numbers, 3, 1);
    return numbers[0] + numbers[1] + numbers[2] - 7;
}
