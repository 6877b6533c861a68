// One symbol under two names, of which only one promises not to return, as in glibc's <error.h>.
// output: a
// output: b
void puts_and_stop(const char *) __asm__("puts") __attribute__((noreturn));
int puts(const char *);
volatile int never;

int main(void) {
    if (never) puts_and_stop("");
    puts("a");
    puts("b");
}
