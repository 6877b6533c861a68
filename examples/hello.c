// output: Hello from Tamp
#include <stdio.h>

int main(void) {
    puts("Hello from Tamp");
    return 0;
}
