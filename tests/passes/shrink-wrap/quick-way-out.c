// The path without a call saves no register, though the other keeps a parameter across one.
int computed;
__attribute__((noinline)) int compute(void) { return ++computed; }

// function: cached
// asm-not x86_64: \A[^j]*pushq
__attribute__((noinline)) int cached(int *cache) {
    if (*cache > 5) return *cache;
    *cache = compute() + 10;
    return 0;
}

int main(void) {
    int cache = 0;
    return cached(&cache) != 0 || cached(&cache) != 11 || computed != 1;
}
