// The test stands once before the loop and once at its end.
// function: sum
// ir: branch[\s\S]*load[\s\S]*branch
// exit: 6
__attribute__((noinline)) int sum(const int *p, const int *end) {
    int total = 0;
    while (p != end) {
        total += *p++;
    }
    return total;
}

int numbers[] = {1, 2, 3};

int main(void) { return sum(numbers, numbers + 3) + sum(numbers, numbers); }
