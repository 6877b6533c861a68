// function: days
// ir-not: switch
// exit: 57
__attribute__((noinline)) int days(int month) {
    int count;
    switch (month) {
    case 2: count = 28; break;
    case 4: case 6: case 9: case 11: count = 30; break;
    case 1: case 3: case 5: case 7: case 8: case 12: count = 31; break;
    default: count = -1;
    }
    return count;
}

int main(void) { return days(2) + days(12) + days(10) + days(-5); }
