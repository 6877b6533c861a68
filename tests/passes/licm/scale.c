// The product and the load leave the loop. The division may trap and is not sure to run, so it stays.
// function: scale
// ir: load i32.*\n.*mul[\s\S]*^\w+\([\s\S]*sdiv
// exit: 12
__attribute__((noinline)) void scale(long *out, int n, const int *factor, int divisor) {
    for (int i = 0; i < n; i++) {
        out[i] = *factor * n;
        if (out[i + 1]) {
            out[i] = n / divisor;
        }
    }
}

int main(void) {
    long out[4] = {0};
    int factor = 4;
    scale(out, 0, 0, 0);
    scale(out, 3, &factor, 0);
    return out[2];
}
