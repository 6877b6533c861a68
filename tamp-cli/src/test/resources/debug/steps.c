// The program that DebuggerTest steps through. It finds lines by the marks in their comments.
volatile int sink;

__attribute__((noipa)) int leaf(int n) {
    sink = n; // @leaf
    return sink + 1;
}

static inline __attribute__((always_inline)) int inlined(int n) {
    sink = 5; // @inlined
    int result = leaf(n); // @inlined-call
    sink = result;
    return result;
}

__attribute__((noipa)) int middle(int n) {
    sink = 4; // @middle
    int result = inlined(n); // @middle-call
    sink = 6;
    return result;
}

int main(void) {
    int total = 0; // @start
    for (int i = 0; i < 2; i++) { // @for
        if (i == 0) { // @if
            total += 1; // @then
        } else {
            total += 2; // @else
        }
    }
    while (total > 0) { // @while
        switch (total) { // @switch
        case 3:
            total = 0; // @case
            break; // @break
        default:
            total--;
        }
    }
    total = middle(total); // @main-call
    sink = total; // @store
    return 0; // @return
}
