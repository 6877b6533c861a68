// function: add
// ir: branch[\s\S]*branch[\s\S]*store
// exit: 6
long total;

__attribute__((noinline)) void add(const int *numbers, int n) {
    for (int i = 0; i < n; i++) {
        total += numbers[i];
    }
}

int main(void) {
    add((int[]){1, 2, 3}, 3);
    return total;
}
