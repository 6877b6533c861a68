/* Compiles one C file several times with libtcc and prints a hash of the object file. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "libtcc.h"

int main(int argc, char **argv) {
    char path[] = "/tmp/tamp-bench-XXXXXX";
    unsigned hash = 0;
    close(mkstemp(path));
    for (int round = 0; round < 6; round++) {
        TCCState *state = tcc_new();
        tcc_add_sysinclude_path(state, "include");
        tcc_add_sysinclude_path(state, "/usr/include/x86_64-linux-gnu");
        tcc_set_output_type(state, TCC_OUTPUT_OBJ);
        if (tcc_add_file(state, argv[1]) < 0 || tcc_output_file(state, path) < 0) return 1;
        tcc_delete(state);
    }
    FILE *object = fopen(path, "rb");
    for (int c; (c = getc(object)) != EOF;) hash = hash * 31 + c;
    unlink(path);
    printf("%08x\n", hash);
    return 0;
}
