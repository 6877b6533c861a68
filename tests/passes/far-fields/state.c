// targets: riscv64 riscv32
struct state {
    char window[40000];
    int head, tail;
    unsigned char counts[16];
};

// function: advance
// asm: lui
// asm-not: lui[\s\S]*lui
__attribute__((noinline)) int advance(struct state *state, int i) {
    state->counts[i]++;
    if (state->head > i) state->tail += state->head;
    return state->tail;
}

struct state state = {.head = 5, .tail = 1};

int main(void) {
    return advance(&state, 3) != 6 || advance(&state, 9) != 6 || state.counts[3] != 1 || state.counts[9] != 1;
}
