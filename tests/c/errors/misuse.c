void nameless(void) __asm__(""); // error: an asm label cannot be empty
union __attribute__((transparent_union)) empty {};
void take(union empty);

void misuse(void *untyped, float *real) {
    take(1); // error: incompatible types
    __atomic_load_n(untyped, 0); // error: is not supported for 'void'
    __atomic_fetch_add(real, 1, 0); // error: needs an integer or a pointer
}
