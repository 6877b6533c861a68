// targets: riscv32
// flags: -mcmodel=medany
// asm-not: %hi|got_pcrel
volatile int state = 2;

int main(void) {
    for (;;) {
        switch (state) {
        case 0: state += 5; break;
        case 1: state *= 3; break;
        case 2: state--; break;
        case 3: state ^= 7; break;
        case 4: state >>= 3; break;
        case 5: return 0;
        default: return 1;
        }
    }
}
