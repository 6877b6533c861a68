// The old pointer is used after the new one is computed, and the two still share a register.
// function: copy
// asm-not x86_64: movq %r\w+, %r
__attribute__((noinline)) void copy(char *to, const char *from) {
    while ((*to++ = *from++)) {
    }
}

char text[] = "tamp", result[8];
int main(void) {
    copy(result, text);
    return result[3] != 'p' || result[4] != 0;
}
