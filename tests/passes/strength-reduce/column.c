// function: column
// ir-not: load[^:]*mul|:\n[^:]*mul[^:]*load
// exit: 15
__attribute__((noinline)) int column(const int *matrix, int n, int j) {
    int total = 0;
    for (int i = 0; i < n; i++) {
        total += matrix[i * n + j];
    }
    return total;
}

int matrix[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};

int main(void) { return column(matrix, 3, 1); }
