// Each overflow must stop its process, and each copy that fits must go through.
// targets: x86_64 aarch64 riscv64 arm
// flags: -O2 -D_FORTIFY_SOURCE=2
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "check.h"

char target[8], guard[64];
const char *volatile text;

static void stopped(int signal) { _exit(42); }

static void write_with(int way) {
    size_t size = strlen(text) + 1;
    switch (way) {
    case 0: memcpy(target, text, size); break;
    case 1: memmove(target, text, size); break;
    case 2: memset(target, 1, size); break;
    case 3: strcpy(target, text); break;
    case 4: sprintf(target, "%s%.0d", text, 0); break;
    case 5: snprintf(target, size, "%s", text); break;
    case 6: strncpy(target, text, size); break;
    default: CHECK(read(open("/dev/zero", O_RDONLY), target, size) > 0);
    }
}

static int status_of(int way, const char *written) {
    int status;
    if (fork() == 0) {
        close(2);
        signal(SIGABRT, stopped);
        text = written;
        write_with(way);
        _exit(0);
    }
    wait(&status);
    return WEXITSTATUS(status);
}

int main(void) {
    for (int way = 0; way < 8; way++) {
        CHECK(status_of(way, "1234567") == 0);
        CHECK(status_of(way, "12345678") == 42);
    }
}
