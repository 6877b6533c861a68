// function: steps
// ir-not: branch[\s\S]*branch
// exit: 21
__attribute__((noinline)) int steps(int from, int to) {
    int total = 0;
    for (int i = from; i <= to; i++) {
        total += 3;
    }
    return total;
}

int main(void) { return steps(-2, 3) + steps(5, 5) + steps(5, 4); }
