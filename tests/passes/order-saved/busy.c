// targets: riscv64 riscv32
volatile int ticks;

__attribute__((noinline)) int tick(void) { return ++ticks; }

// The loop gives its own values the first choice of registers, but it is the pointer that most instructions name.
// function: fill
// asm: sw a\d, 28\(s0\)
__attribute__((noinline)) int fill(int *fields, int count, int step) {
    int sum = 0;
    for (int i = 0; i < count; i++) sum += tick() ^ step;
    fields[0] = tick(), fields[1] = tick(), fields[2] = tick(), fields[3] = tick();
    fields[4] = tick(), fields[5] = tick(), fields[6] = tick(), fields[7] = tick();
    return sum;
}

int main(void) {
    int fields[8];
    return fill(fields, ticks + 2, ticks + 4) != 11 || fields[0] != 3 || fields[7] != 10;
}
