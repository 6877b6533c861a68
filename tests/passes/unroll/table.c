// function: dot
// ir-not: branch
// exit: 30
static const int weights[] = {1, 2, 3, 4};

__attribute__((noinline)) int dot(const int *v) {
    int total = 0;
    for (int i = 0; i < 4; i++) {
        total += v[i] * weights[i];
    }
    return total;
}

int main(void) { return dot(weights); }
