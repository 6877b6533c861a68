// Built by GCC with -fexceptions. It unwinds through passage.c as a C++ exception does, with the same unwinder.
#include <execinfo.h>
#include <pthread.h>
#include <stdio.h>

long pass_through(void (*callback)(void *), ...);

static volatile long source = 7;
static int depth;

__attribute__((noipa)) static int stack_depth(void) {
    void *frames[32];
    return backtrace(frames, 32);
}

static void leave(void *unused) {
    printf("%d frames deeper\n", stack_depth() - depth);
    pthread_exit(0);
}

struct kept { long a, b, c; double x; };

static void report(struct kept *kept) { printf("kept %ld %ld %ld %g\n", kept->a, kept->b, kept->c, kept->x); }

static void *run(void *unused) {
    __attribute__((cleanup(report))) struct kept kept = {source + 1, source + 2, source + 3, source + 0.5};
    depth = stack_depth();
    pass_through(leave);
    puts("not unwound");
    return 0;
}

int main(void) {
    pthread_t thread;
    return pthread_create(&thread, 0, run, 0) || pthread_join(thread, 0);
}
