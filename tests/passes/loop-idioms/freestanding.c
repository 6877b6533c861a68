// Start-up code clears memory before, or without, any library.
// flags: -ffreestanding
// ir-not: memset
void clear(char *p, long n) {
    for (long i = 0; i < n; i++) {
        p[i] = 0;
    }
}
