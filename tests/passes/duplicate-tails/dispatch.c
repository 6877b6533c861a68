// Each handler ends in an indirect jump of its own.
// function: run
// asm x86_64: jmp \*
// asm x86_64: jmp \*
// asm x86_64: jmp \*
__attribute__((noinline)) int run(const unsigned char *code) {
    static void *const handlers[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *handlers[*code++];
increment:
    value++;
    goto *handlers[*code++];
twice:
    value *= 2;
    goto *handlers[*code++];
stop:
    return value;
}

unsigned char program[] = {1, 2, 1, 2, 0};
int main(void) { return run(program) != 6; }
